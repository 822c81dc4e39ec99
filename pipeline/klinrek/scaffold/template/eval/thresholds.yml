# `klinrek eval` fails when a figure passes its limit. Once you have questions, run it and set each limit to the
# figure that it prints, so that any loss is noticed.
top_k: 5
audience: doctor  # for questions and cases that name none
min:
  recall: 0.9
  mrr: 0.7
  citation_check: 0.95
  traps_refused: 0.8
  cases_passed: 0.9
max:
  wrongly_refused: 0.1
