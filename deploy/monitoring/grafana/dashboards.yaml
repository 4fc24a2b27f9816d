apiVersion: 1
providers:
  - name: Odeon
    type: file
    options:
      path: /etc/grafana/dashboards
