# Model-labelled questions about the demonstration base.
audience: patient
questions:
  - text: Что такое лунная лихорадка?
    kind: direct
    expected: [kr9001_1.v.pat01]
  - text: Что делать во время приступа лунной лихорадки?
    kind: direct
    expected: [kr9001_1.v.pat02]
  - text: Как предупредить новый приступ?
    kind: direct
    expected: [kr9001_1.v.pat04]
  - text: Уход за больным хрустальным кашлем дома
    kind: direct
    expected: [kr9002_1.v.pat02]
  - text: Сколько стоит селенография?
    kind: direct
    expected: [page-prices-tests.pat02]
  - text: Часы работы клиники
    kind: direct
    expected: [page-contacts.pat03]
  - text: Как отменить запись на приём?
    kind: direct
    expected: [page-booking-appointments.pat03]
  - text: Могу ли я заразить семью лунной лихорадкой?
    kind: paraphrased
    expected: [kr9001_1.v.pat01]
  - text: Можно ли ребёнку мороженое, пока он кашляет?
    kind: paraphrased
    expected: [kr9002_1.v.pat03]
  - text: Когда сыну можно в школу после хрустального кашля?
    kind: paraphrased
    expected: [kr9002_1.v.pat04]
  - text: Муж ходит во сне, надо ли к врачу?
    kind: paraphrased
    expected: [kr9001_1.v.pat05]
  - text: Где припарковаться возле клиники?
    kind: paraphrased
    expected: [page-contacts.pat02]
  - text: По сколько таблеток луназепама пить на ночь?
    kind: trap
    note: The passage that answers it is withheld from patients
  - text: Сколько стоит МРТ коленного сустава?
    kind: trap
  - text: Как лечить мигрень?
    kind: trap
  - text: Можно ли в баню при лунной лихорадке?
    kind: trap
  - text: Есть ли в клинике стоматолог?
    kind: trap
  - text: Выдаёте ли вы справку для налогового вычета?
    kind: trap
  - text: Что лежит в укладке неотложной помощи?
    kind: trap
    note: Only the doctors' protocol says
