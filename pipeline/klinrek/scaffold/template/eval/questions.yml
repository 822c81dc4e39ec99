# Questions that this base must go on answering. `klinrek ask --json` prints unit ids.
audience: doctor
questions:
#  - text: Начальная доза луназепама
#    kind: direct
#    expected: [kr9001_1.3.1.rec01]
#  - text: С чего начать, если больной не спит в полнолуние?
#    kind: paraphrased
#    expected: [kr9001_1.3.1.rec01]
#  - text: Есть ли вакцина от лунной лихорадки?
#    kind: trap
