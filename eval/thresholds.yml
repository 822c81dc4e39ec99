# Each limit is the figure of the last accepted run, so that losing a single question fails the next.
top_k: 5
audience: patient  # for the cases, which name none
min:
  passed: 0.99
  recall: 1.0
  mrr: 0.9  # with room, since a change of order among the hits is no loss in itself
  cited_expected: 0.983
  citation_check: 1.0
  traps_refused: 1.0
  cases_passed: 1.0
  cases_weighted: 1.0
  dialogues_passed: 1.0
max:
  wrongly_refused: 0.0
