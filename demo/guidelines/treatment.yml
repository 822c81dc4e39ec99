# The flowchart of «Лунная лихорадка». It is drawn from this file, and its steps are the editor's transcription.
# `at` is the box's column and row.
- id: titre
  text: Лунный титр 20 усл. ед. и выше?
  at: [0, 0]
  branches: [{label: Да, to: severity}, {label: Нет, to: other}]
- id: other
  text: Искать другую причину лихорадки
  at: [1, 0]
- id: severity
  text: 6 баллов и более по ШТЛЛ?
  at: [0, 1]
  branches: [{label: Да, to: hospital}, {label: Нет, to: first_line}]
- id: hospital
  text: Госпитализация
  at: [1, 1]
- id: first_line
  text: Терапия первой линии и темновая терапия
  at: [0, 2]
  branches: [{to: effect}]
- id: effect
  text: Приступ прекратился за 7 дней?
  at: [0, 3]
  branches: [{label: Да, to: follow_up}, {label: Нет, to: second_line}]
- id: follow_up
  text: Диспансерное наблюдение
  at: [1, 3]
- id: second_line
  text: Терапия второй линии
  at: [0, 4]
