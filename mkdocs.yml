site_name: Клинические рекомендации
docs_dir: site_src
theme:
  name: material
  language: ru
  font: false
plugins: []
