# Each branch answers one intent from its slice of the base. `paths` are prefixes of document paths: a folder or a
# page of pages/, or a guideline's name.
branches:
  prices:
    paths: [prices]
    top_k: 3
  insurance:
    paths: [insurance]
    top_k: 3
  preparation:
    paths: [preparation]
    top_k: 3
  booking:
    paths: [booking]
    top_k: 3
  contacts:
    paths: [contacts]
    top_k: 3
  health:
    paths: [kr9001_1, kr9002_1]
    top_k: 5
