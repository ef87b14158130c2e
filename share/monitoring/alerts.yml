# Prometheus's alerting rules for the jobs that `pvarium serve` exports.
groups:
  - name: pvarium
    rules:
      - alert: MpiJobStuck
        # One rank may wait for long while the others work, so no rank may have left its call.
        expr: >
          max by (job_id) (pvarium_rank_call_seconds) > 600
          and on (job_id)
          sum by (job_id) (increase(pvarium_mpi_time_seconds_total[10m])) == 0
        for: 1m
        labels:
          severity: warning
        annotations:
          summary: "Job {{ $labels.job_id }} has finished no MPI call for 10 minutes."
          description: "pvarium top shows each rank's call, and names a deadlock."

      - alert: MpiTcpWithinHost
        expr: count by (job_id) (pvarium_rank_transport_info{kind="tcp", reach="on-host"}) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "Job {{ $labels.job_id }} uses TCP between the ranks of one host."
          description: "Shared memory is many times faster. Check UCX_TLS, btl and /dev/shm."

      - alert: MpiLowEfficiency
        expr: avg by (job_id) (pvarium_job_parallel_efficiency) < 0.5
        for: 30m
        labels:
          severity: info
        annotations:
          summary: "Job {{ $labels.job_id }} has a parallel efficiency of {{ $value | humanizePercentage }}."
          description: "pvarium snapshot | pvarium report - says why, and what is to be gained."
