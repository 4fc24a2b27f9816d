# Prometheus's alert rules, for servers that are scraped as the job "odeon".
groups:
  - name: odeon
    rules:
      - alert: OdeonDown
        expr: up{job="odeon"} == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} does not answer."

      - alert: OdeonMissing
        expr: absent(up{job="odeon"})
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Prometheus knows of no server.

      - alert: OdeonPaused
        expr: odeon_serving == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "Matches on {{ $labels.instance }} are waiting for the disk or the database."

      # One outage leaves the window before this fires, so it tells of a store that comes and goes.
      - alert: OdeonCommitsFailing
        expr: increase(odeon_commit_failures_total[5m]) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Commits on {{ $labels.instance }} keep failing."

      - alert: OdeonSlowSteps
        expr: >
          histogram_quantile(0.99,
            sum by (instance, le) (rate(odeon_step_duration_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Over 1% of steps on {{ $labels.instance }} take more than 0.25 s."

      # New matches are refused at about three quarters.
      - alert: OdeonMemoryNearlySpent
        expr: odeon_memory_charged_bytes / odeon_memory_budget_bytes > 0.65
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has spent {{ $value | humanizePercentage }} of its memory budget."

      - alert: OdeonWorldLoadsFailing
        expr: increase(odeon_world_load_failures_total[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "A match on {{ $labels.instance }} did not get its world."

      - alert: OdeonMatchesAborted
        expr: >
          sum by (game) (increase(odeon_matches_ended_total{end="aborted"}[30m])) > 10
          and
          sum by (game) (increase(odeon_matches_ended_total{end="aborted"}[30m]))
            / sum by (game) (increase(odeon_matches_ended_total[30m])) > 0.1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Over a tenth of the matches of {{ $labels.game }} are aborted."
