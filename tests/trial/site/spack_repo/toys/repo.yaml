repo:
  namespace: toys
  api: v2.0
