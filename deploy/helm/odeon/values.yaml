# Built from the project's Dockerfile, and pushed to a registry of yours.
image:
  # Needed.
  repository: ""
  # The chart's appVersion unless given.
  tag: ""
  pullPolicy: IfNotPresent
  # Names of Secrets.
  pullSecrets: []

# Name a Secret with the keys `store` and `admin-token`, or give both values to have one made.
secrets:
  existing: ""
  # postgres://USER:PASSWORD@HOST/DATABASE
  store: ""
  # At least 16 ASCII characters.
  adminToken: ""

# One of these is needed.
tls:
  # A Secret of type kubernetes.io/tls, for both gRPC and HTTP. Pods read it when they start.
  secret: ""
  # No TLS, for when a proxy or a mesh has it. Among themselves the nodes use TLS all the same.
  insecure: false

# Any other flags of `odeon serve`, as in {retain: 30d, origin: [https://odeon.example.org]}.
settings: {}

# Without autoscaling.
replicas: 3

autoscaling:
  enabled: false
  minReplicas: 3
  maxReplicas: 12
  # Of the requested CPU.
  cpuPercent: 70

disruptionBudget:
  enabled: true
  maxUnavailable: 1

# The memory budget is half of the limit, unless settings.memory gives it.
resources:
  requests: {cpu: "1", memory: 2Gi}
  limits: {memory: 2Gi}

# For gRPC. The page and /metrics have a second Service, which stays inside the cluster.
service:
  type: ClusterIP
  port: 50051
  annotations: {}

# Lets only this release's pods reach the port on which nodes call each other.
networkPolicy:
  enabled: true

# Needs the Prometheus Operator.
serviceMonitor:
  enabled: false
  interval: 15s
  labels: {}
  # With TLS. Pods are scraped by address, so give at least a `serverName` from the certificate.
  tlsConfig: {}

podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
