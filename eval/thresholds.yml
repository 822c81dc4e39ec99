top_k: 5
audience: patient
min:
  passed: 0.5
