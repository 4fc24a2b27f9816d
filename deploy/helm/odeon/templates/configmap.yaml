{{- $own := list "admin-token" "config" "data" "http" "insecure" "listen" "node" "store" "tls-cert" "tls-key" }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "odeon.name" . }}
  labels: {{- include "odeon.labels" . | nindent 4 }}
data:
  odeon.toml: |
    # The chart's `settings`.
    {{- range $key, $value := .Values.settings }}
    {{- if has $key $own }}
    {{- fail (printf "settings.%s is set by the chart; see its secrets, tls and service" $key) }}
    {{- end }}
    {{- /* toToml would write whole numbers with a point. */}}
    {{ $key }} = {{ toJson $value }}
    {{- end }}
