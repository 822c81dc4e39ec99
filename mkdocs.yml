# The name, logo, colours and extra pages of the sites. `klinrek build` adds the guidelines and the search.
site_name: Клинические рекомендации
docs_dir: site_src
# Where a bare `mkdocs build` puts its preview of site_src/; the real sites go to public/.
site_dir: .cache/mkdocs

theme:
  name: material
  language: ru
  font: false
  # logo: logo.svg  # a file in site_src/
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      toggle: {icon: material/weather-night, name: Включить тёмную тему}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      toggle: {icon: material/weather-sunny, name: Включить светлую тему}

markdown_extensions:
  - admonition

plugins: []

extra:
  generator: false
  # The patients' site takes the logo, colours and copyright from above, and no page of site_src/.
  patients:
    site_name: Информация для пациентов
    # emergency: Если стало резко хуже, звоните 103 или 112.
