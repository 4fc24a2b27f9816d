# Odeon, Prometheus and Grafana, for this machine alone: there is no TLS and no login.
#
#   docker compose --file deploy/compose.yaml up --build
name: odeon

services:
  odeon:
    build: ..
    image: odeon
    pull_policy: build
    environment:
      ODEON_INSECURE: "true"
      ODEON_GUESTS: "yes"
    ports:
      - 127.0.0.1:50051:50051
      - 127.0.0.1:8080:8080
    volumes:
      - odeon:/var/lib/odeon
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v3.5.0
    ports:
      - 127.0.0.1:9090:9090
    volumes:
      - ./monitoring/prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - ./monitoring/alerts.yaml:/etc/prometheus/alerts.yaml:ro
      - prometheus:/prometheus
    restart: unless-stopped

  grafana:
    image: grafana/grafana:12.1.0
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_DISABLE_LOGIN_FORM: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/odeon.json
    ports:
      - 127.0.0.1:3000:3000
    volumes:
      - ./monitoring/grafana/datasources.yaml:/etc/grafana/provisioning/datasources/odeon.yaml:ro
      - ./monitoring/grafana/dashboards.yaml:/etc/grafana/provisioning/dashboards/odeon.yaml:ro
      - ./monitoring/dashboard.json:/etc/grafana/dashboards/odeon.json:ro
    depends_on: [prometheus]
    restart: unless-stopped

volumes:
  odeon:
  prometheus:
