repo:
  namespace: pvarium
  api: v2.0
