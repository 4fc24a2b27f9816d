# For `promtool test rules`. Each alert has a series that must fire it, and one that must not.
rule_files:
  - ../../deploy/monitoring/alerts.yaml
evaluation_interval: 1m

tests:
  - name: A server that stays away is down, and one that restarts is not
    interval: 1m
    input_series:
      - {series: 'up{job="odeon", instance="a"}', values: 1 0 0 0}
      - {series: 'up{job="odeon", instance="b"}', values: 1 1 0 1}
      - {series: 'up{job="other", instance="c"}', values: 0 0 0 0}
    alert_rule_test:
      - alertname: OdeonDown
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: critical, job: odeon, instance: a}
            exp_annotations: {summary: a does not answer.}

  - name: The last server's leaving is noticed
    interval: 1m
    input_series:
      - {series: 'up{job="odeon", instance="a"}', values: 1x9 stale}
    alert_rule_test:
      - {alertname: OdeonMissing, eval_time: 14m}
      - alertname: OdeonMissing
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: critical, job: odeon}
            exp_annotations: {summary: Prometheus knows of no server.}

  - name: A lasting pause fires, and a short one does not
    interval: 1m
    input_series:
      - {series: 'odeon_serving{instance="a"}', values: 1 0 0}
      - {series: 'odeon_serving{instance="b"}', values: 1 1 0}
    alert_rule_test:
      - alertname: OdeonPaused
        eval_time: 2m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations: {summary: Matches on a are waiting for the disk or the database.}

  - name: Commits that keep failing fire, and one outage does not
    interval: 1m
    input_series:
      - {series: 'odeon_commit_failures_total{instance="a"}', values: 0+1x20}
      - {series: 'odeon_commit_failures_total{instance="b"}', values: 0 300x19}
    alert_rule_test:
      - alertname: OdeonCommitsFailing
        eval_time: 17m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: Commits on a keep failing.}

  - name: Two slow steps in a hundred fire, and five in a thousand do not
    interval: 1m
    input_series:
      - {series: 'odeon_step_duration_seconds_bucket{instance="a", le="0.25"}', values: 0+980x15}
      - {series: 'odeon_step_duration_seconds_bucket{instance="a", le="1"}', values: 0+1000x15}
      - {series: 'odeon_step_duration_seconds_bucket{instance="a", le="+Inf"}', values: 0+1000x15}
      - {series: 'odeon_step_duration_seconds_bucket{instance="b", le="0.25"}', values: 0+995x15}
      - {series: 'odeon_step_duration_seconds_bucket{instance="b", le="1"}', values: 0+1000x15}
      - {series: 'odeon_step_duration_seconds_bucket{instance="b", le="+Inf"}', values: 0+1000x15}
    alert_rule_test:
      - {alertname: OdeonSlowSteps, eval_time: 9m}
      - alertname: OdeonSlowSteps
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: Over 1% of steps on a take more than 0.25 s.}

  - name: Memory fires before matches are refused
    interval: 1m
    input_series:
      - {series: 'odeon_memory_charged_bytes{instance="a"}', values: 700x10}
      - {series: 'odeon_memory_budget_bytes{instance="a"}', values: 1000x10}
      - {series: 'odeon_memory_charged_bytes{instance="b"}', values: 700x10}
      - {series: 'odeon_memory_budget_bytes{instance="b"}', values: 2000x10}
    alert_rule_test:
      - alertname: OdeonMemoryNearlySpent
        eval_time: 10m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: a has spent 70% of its memory budget.}

  - name: A failed load of a world fires for a while
    interval: 1m
    input_series:
      - {series: 'odeon_world_load_failures_total{instance="a"}', values: 0 0 1x20}
      - {series: 'odeon_world_load_failures_total{instance="b"}', values: 4x22}
    alert_rule_test:
      - alertname: OdeonWorldLoadsFailing
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: A match on a did not get its world.}
      - {alertname: OdeonWorldLoadsFailing, eval_time: 15m}

  - name: Aborted matches fire only when they are many, and a large share
    interval: 1m
    input_series:
      - {series: 'odeon_matches_ended_total{game="chess", end="aborted"}', values: 0+2x30}
      - {series: 'odeon_matches_ended_total{game="chess", end="finished"}', values: 0+8x30}
      - {series: 'odeon_matches_ended_total{game="othello", end="aborted"}', values: 0+2x30}
      - {series: 'odeon_matches_ended_total{game="othello", end="finished"}', values: 0+98x30}
      - {series: 'odeon_matches_ended_total{game="sokoban", end="aborted"}', values: 0 3x29}
    alert_rule_test:
      - alertname: OdeonMatchesAborted
        eval_time: 30m
        exp_alerts:
          - exp_labels: {severity: warning, game: chess}
            exp_annotations: {summary: Over a tenth of the matches of chess are aborted.}
