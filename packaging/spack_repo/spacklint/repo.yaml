repo:
  namespace: spacklint
  api: v2.0
