{{/* Short enough for a suffix. */}}
{{- define "odeon.name" -}}
{{- $name := contains "odeon" .Release.Name | ternary .Release.Name (print .Release.Name "-odeon") -}}
{{- $name | trunc 58 | trimSuffix "-" -}}
{{- end }}

{{- define "odeon.secret" -}}
{{- .Values.secrets.existing | default (include "odeon.name" .) -}}
{{- end }}

{{- define "odeon.selector" -}}
app.kubernetes.io/name: odeon
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "odeon.labels" -}}
{{ include "odeon.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ .Chart.Name }}-{{ .Chart.Version }}
{{- end }}
