{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "odeon.name" . }}
  labels: {{- include "odeon.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels: {{- include "odeon.selector" . | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 50051}, {port: 8080}]
    - ports: [{port: 50052}]
      from:
        - podSelector:
            matchLabels: {{- include "odeon.selector" . | nindent 14 }}
{{- end }}
