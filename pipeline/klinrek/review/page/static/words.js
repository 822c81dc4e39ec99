export const TYPES = {
  recommendation: "Рекомендация",
  definition: "Определение",
  criteria: "Критерий диагноза",
  abbreviation: "Сокращение",
  dose_row: "Строка доз",
  scale: "Шкала",
  algorithm: "Алгоритм",
  patient_info: "Для пациента",
  quality_criterion: "Критерий качества",
  prose: "Текст",
  table: "Таблица",
  figure: "Рисунок",
};

export const STATES = {
  unreviewed: "Не проверено",
  changed: "Изменено после проверки",
  approved: "Утверждено",
  needs_work: "На доработку",
  rejected: "Отклонено",
};

// In the order of the queue.
export const RISKS = { patient: "Для пациентов", finding: "С замечаниями", number: "С числами", other: "Остальные" };

export const FIELDS = {
  text: "Текст",
  comment: "Комментарий",
  type: "Тип",
  path: "Заголовки",
  uur: "УУР",
  udd: "УДД",
  grades: "Несколько уровней",
  direction: "Направление",
  refs: "Ссылки",
  drugs: "Препараты",
  off_label: "Вне инструкции (#)",
  zhnvlp: "ЖНВЛП (**)",
  dose: "Доза",
  term: "Термин",
  label: "Метка",
  title: "Название",
  rows: "Таблица",
  items: "Пункты шкалы",
  bands: "Ключ шкалы",
  steps: "Шаги",
  image: "Рисунок",
  audience: "Аудитория",
  pages: "Страницы",
};

export const DIRECTIONS = { for: "Рекомендуется", against: "Не рекомендуется" };

export const bodyOf = (unit) => (unit.comment ? `${unit.text}\n${unit.comment}` : unit.text);
export const forPatients = (unit) => unit.audience.includes("patient");
