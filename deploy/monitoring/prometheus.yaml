global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yaml

scrape_configs:
  # The alerts know the servers by this name.
  - job_name: odeon
    static_configs:
      - targets: ["odeon:8080"]
