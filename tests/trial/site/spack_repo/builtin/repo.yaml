repo:
  namespace: builtin
  api: v2.0
