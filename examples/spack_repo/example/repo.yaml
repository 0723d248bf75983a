repo:
  namespace: example
  api: v2.0
