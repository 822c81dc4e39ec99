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
  - text: Что выяснять в анамнезе при подозрении на лунную лихорадку?
    kind: direct
    expected: [kr9001_1.2.1.rec01]
  - text: Осмотр кожи при подозрении на ЛЛ
    kind: direct
    expected: [kr9001_1.2.2.rec01]
  - text: По какой шкале оценивать тяжесть приступа для выбора места лечения?
    kind: direct
    expected: [kr9001_1.2.2.rec02]
  - text: Зачем общий анализ крови при лунной лихорадке?
    kind: direct
    expected: [kr9001_1.2.3.rec02]
  - text: Кому показана селенография?
    kind: direct
    expected: [kr9001_1.2.4.rec01]
  - text: "Орбитамол во второй линии: доза и длительность"
    kind: direct
    expected: [kr9001_1.3.1.rec04]
  - text: Реабилитация после полной формы лунной лихорадки
    kind: direct
    expected: [kr9001_1.4.rec01]
  - text: Профилактика повторных приступов лунной лихорадки
    kind: direct
    expected: [kr9001_1.5.rec01]
  - text: Суточная доза кометазола
    kind: direct
    expected: [kr9001_1.a3.dose05]
  - text: Какой лунный титр служит критерием диагноза?
    kind: direct
    expected: [kr9001_1.2.crit03]
  - text: Что оценивать при первом осмотре пациента с хрустальным кашлем?
    kind: direct
    expected: [kr9002_1.2.1.rec01]
  - text: Диета при хрустальном кашле
    kind: direct
    expected: [kr9002_1.3.2.rec01]
  - text: Профилактика хрустального кашля в группе риска
    kind: direct
    expected: [kr9002_1.5.rec01]
  - text: Когда проводить контрольный осмотр оториноларинголога при ХК?
    kind: direct
    expected: [kr9002_1.5.rec02]
  - text: Как дозировать молчалин?
    kind: paraphrased
    expected: [kr9002_1.3.1.rec01]
    note: Needs the synonym молчалин
  - text: Максимальная суточная доза сонолуна
    kind: paraphrased
    expected: [kr9001_1.3.1.rec01]
    note: Needs the synonym сонолун
  - text: Как дозировать велюрекс?
    kind: paraphrased
    expected: [kr9002_1.3.1.rec02]
    note: Needs the synonym велюрекс
  - text: Эпидемиология кристаллоза
    kind: paraphrased
    expected: [kr9002_1.1.3.txt01]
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
  - text: Доза парацетамола при лунной лихорадке
    kind: trap
  - text: Иглорефлексотерапия при хрустальном кашле
    kind: trap
  - text: Луназепам при гемодиализе
    kind: trap
  - text: Влияет ли лунная лихорадка на фертильность?
    kind: trap
  - text: Скрининг рака шейки матки
    kind: trap
  - text: Как настроить принтер в ординаторской?
    kind: trap
