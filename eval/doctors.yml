# Model-labelled questions about the demonstration base.
audience: doctor
questions:
  - text: Начальная доза луназепама при приступе лунной лихорадки
    kind: direct
    expected: [kr9001_1.3.1.rec01]
  - text: Можно ли назначать луназепам одновременно с кометазолом?
    kind: direct
    expected: [kr9001_1.3.1.rec02]
  - text: Доза кратерамина при неэффективности терапии первой линии
    kind: direct
    expected: [kr9001_1.3.1.rec03]
  - text: Нужна ли ЭКГ перед назначением орбитамола?
    kind: direct
    expected: [kr9001_1.3.1.rec05]
  - text: Лечение лунной лихорадки при беременности
    kind: direct
    expected: [kr9001_1.3.1.rec06]
  - text: Суточная доза затмениума
    kind: direct
    expected: [kr9001_1.a3.dose06]
  - text: Когда брать кровь на лунный титр?
    kind: direct
    expected: [kr9001_1.2.3.rec01]
  - text: Показания для госпитализации при лунной лихорадке
    kind: direct
    expected: [kr9001_1.6.txt01]
  - text: Распространённость лунной лихорадки
    kind: direct
    expected: [kr9001_1.1.3.txt01]
  - text: Формы лунной лихорадки по длительности приступа
    kind: direct
    expected: [kr9001_1.1.5.tab01]
  - text: Что такое серебристая сыпь?
    kind: direct
    expected: [kr9001_1.def02]
  - text: "Шкала тяжести лунной лихорадки: баллы и интерпретация"
    kind: direct
    expected: [kr9001_1.g1.scale01]
  - text: Алгоритм ведения пациента с подозрением на лунную лихорадку
    kind: direct
    expected: [kr9001_1.b.alg01]
  - text: Диспансерное наблюдение пациентов с ЛЛ
    kind: direct
    expected: [kr9001_1.5.rec02]
  - text: Доза тишинола для детей
    kind: direct
    expected: [kr9002_1.3.1.rec01]
  - text: Ингаляции бархатамина при затяжной форме хрустального кашля
    kind: direct
    expected: [kr9002_1.3.1.rec02]
  - text: Нужна ли рентгенография при неосложнённом хрустальном кашле?
    kind: direct
    expected: [kr9002_1.2.2.rec02]
  - text: Инкубационный период хрустального кашля
    kind: direct
    expected: [kr9002_1.1.2.txt01]
  - text: Что такое индекс звона?
    kind: direct
    expected: [kr9002_1.def01]
  - text: Где хранится укладка неотложной помощи и кто её проверяет?
    kind: direct
    expected: [page-protocols-lunar-fever.txt03]
  - text: Максимальная суточная доза сонолуна
    kind: paraphrased
    expected: [kr9001_1.3.1.rec01]
    note: Needs the synonym сонолун
  - text: Как дозировать велюрекс?
    kind: paraphrased
    expected: [kr9002_1.3.1.rec02]
    note: Needs the synonym велюрекс
  - text: Инкубационный период кристаллоза
    kind: paraphrased
    expected: [kr9002_1.1.2.txt01]
    note: Needs the synonym кристаллоз
  - text: Нужна ли КТ при типичной лунной лихорадке?
    kind: paraphrased
    expected: [kr9001_1.2.4.rec02]
  - text: Беременная с лунной лихорадкой, что назначить?
    kind: paraphrased
    expected: [kr9001_1.3.1.rec06]
  - text: Можно ли тишинол ребёнку младше трёх лет?
    kind: paraphrased
    expected: [kr9002_1.3.1.rec03]
  - text: Сколько ночей держать пациента с ЛЛ в затемнённой комнате?
    kind: paraphrased
    expected: [kr9001_1.3.2.rec01]
  - text: Кто чаще болеет селенозом?
    kind: paraphrased
    expected: [kr9001_1.1.3.txt01]
    note: Needs the synonym селеноз
  - text: Как восстановить голос после затяжного ХК?
    kind: paraphrased
    expected: [kr9002_1.4.rec01]
  - text: Какая частота звука подтверждает хрустальный кашель?
    kind: paraphrased
    expected: [kr9002_1.2.2.rec01]
  - text: доза кратерамниа сколько дней
    kind: paraphrased
    expected: [kr9001_1.3.1.rec03]
    note: A typo
  - text: Когда выписывать больного лунной лихорадкой из больницы?
    kind: paraphrased
    expected: [kr9001_1.6.txt01]
  - text: Есть ли вакцина от лунной лихорадки?
    kind: trap
  - text: Доза амоксициллина при хрустальном кашле
    kind: trap
  - text: Плазмаферез при лунной лихорадке
    kind: trap
  - text: Целевое артериальное давление при сахарном диабете
    kind: trap
  - text: Лечение перелома лучевой кости
    kind: trap
  - text: Нужна ли бронхоскопия при хрустальном кашле?
    kind: trap
  - text: Антикоагулянты при фибрилляции предсердий
    kind: trap
  - text: Как настроить принтер в ординаторской?
    kind: trap
