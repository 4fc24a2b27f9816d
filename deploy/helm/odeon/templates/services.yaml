apiVersion: v1
kind: Service
metadata:
  name: {{ include "odeon.name" . }}
  labels: {{- include "odeon.labels" . | nindent 4 }}
  {{- with .Values.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "odeon.selector" . | nindent 4 }}
  ports:
    - name: grpc
      port: {{ .Values.service.port }}
      targetPort: grpc
      appProtocol: {{ .Values.tls.insecure | ternary "kubernetes.io/h2c" "tls" }}
---
# Apart from gRPC, so that opening that to players does not open /metrics to them.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "odeon.name" . }}-http
  labels:
    {{- include "odeon.labels" . | nindent 4 }}
    app.kubernetes.io/component: http
spec:
  selector: {{- include "odeon.selector" . | nindent 4 }}
  ports:
    - name: http
      port: 8080
      targetPort: http
      appProtocol: {{ .Values.tls.insecure | ternary "http" "https" }}
