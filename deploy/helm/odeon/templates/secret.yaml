{{- with .Values.secrets }}
{{- if and .existing (or .store .adminToken) }}
{{- fail "give either secrets.existing, or secrets.store and secrets.adminToken" }}
{{- else if not .existing }}
{{- if not (regexMatch "^postgres(ql)?://" .store) }}
{{- fail "give secrets.store as postgres://..., or name a Secret in secrets.existing" }}
{{- end }}
{{- if not (regexMatch "^[!-~]{16,}$" .adminToken) }}
{{- fail "give secrets.adminToken as one word of at least 16 ASCII characters" }}
{{- end }}
apiVersion: v1
kind: Secret
metadata:
  name: {{ include "odeon.name" $ }}
  labels: {{- include "odeon.labels" $ | nindent 4 }}
data:
  store: {{ .store | b64enc }}
  admin-token: {{ .adminToken | b64enc }}
{{- end }}
{{- end }}
