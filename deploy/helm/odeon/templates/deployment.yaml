{{- $tls := .Values.tls.secret }}
{{- if eq (empty $tls) (not .Values.tls.insecure) }}
{{- fail "give either tls.secret, or tls.insecure=true to let tokens travel unencrypted" }}
{{- end }}
{{- if not .Values.image.repository }}
{{- fail "give image.repository, where you have pushed the image of the Dockerfile" }}
{{- end }}
{{- $scheme := empty $tls | ternary "HTTP" "HTTPS" }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "odeon.name" . }}
  labels: {{- include "odeon.labels" . | nindent 4 }}
spec:
  {{- if not .Values.autoscaling.enabled }}
  replicas: {{ .Values.replicas }}
  {{- end }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {{- include "odeon.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "odeon.labels" . | nindent 8 }}
      annotations:
        # Settings are read at the start, so a change must replace the pods.
        checksum/settings: {{ list .Values.settings .Values.secrets | toJson | sha256sum }}
        {{- with .Values.podAnnotations }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
    spec:
      automountServiceAccountToken: false
      # They would be variables such as ODEON_PORT, among those that the program reads.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      containers:
        - name: odeon
          image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args: [serve, --config, /etc/odeon/odeon.toml]
          env:
            - {name: ODEON_DATA, value: /var/lib/odeon}
            - {name: ODEON_LISTEN, value: "0.0.0.0:50051"}
            - {name: ODEON_HTTP, value: "0.0.0.0:8080"}
            - name: POD_IP
              valueFrom:
                fieldRef: {fieldPath: status.podIP}
            - {name: ODEON_NODE, value: "$(POD_IP):50052"}
            - name: ODEON_STORE
              valueFrom:
                secretKeyRef: {name: {{ include "odeon.secret" . }}, key: store}
            - name: ODEON_ADMIN_TOKEN
              valueFrom:
                secretKeyRef: {name: {{ include "odeon.secret" . }}, key: admin-token}
            {{- if $tls }}
            - {name: ODEON_TLS_CERT, value: /etc/odeon-tls/tls.crt}
            - {name: ODEON_TLS_KEY, value: /etc/odeon-tls/tls.key}
            {{- else }}
            - {name: ODEON_INSECURE, value: "true"}
            {{- end }}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: http, containerPort: 8080}
            - {name: node, containerPort: 50052}
          startupProbe:
            httpGet: {path: /healthz, port: http, scheme: {{ $scheme }}}
            periodSeconds: 2
            failureThreshold: 150
          # A database that is away fails only readiness: a restart would not bring it back.
          livenessProbe:
            httpGet: {path: /healthz, port: http, scheme: {{ $scheme }}}
            periodSeconds: 10
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http, scheme: {{ $scheme }}}
            periodSeconds: 2
            timeoutSeconds: 2
          lifecycle:
            # So that the Service has stopped sending callers here before SIGTERM turns them away.
            preStop:
              exec:
                command: [sleep, "5"]
          resources: {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: settings, mountPath: /etc/odeon, readOnly: true}
            - {name: data, mountPath: /var/lib/odeon}
            - {name: tmp, mountPath: /tmp}
            {{- if $tls }}
            - {name: tls, mountPath: /etc/odeon-tls, readOnly: true}
            {{- end }}
      volumes:
        - name: settings
          configMap: {name: {{ include "odeon.name" . }}}
        - {name: data, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
        {{- if $tls }}
        - name: tls
          secret: {secretName: {{ quote $tls }}, defaultMode: 0440}
        {{- end }}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "odeon.selector" . | nindent 14 }}
      {{- with pick .Values "nodeSelector" "tolerations" "affinity" }}
      {{- toYaml . | nindent 6 }}
      {{- end }}
