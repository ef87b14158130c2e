# For promtool test rules. Job 1 has each fault, and job 2 comes close to it.
rule_files: [../../share/monitoring/alerts.yml]
tests:
  - interval: 1m
    input_series:
      - {series: 'pvarium_rank_call_seconds{job_id="1", rank="0"}', values: 0+60x40}
      - {series: 'pvarium_mpi_time_seconds_total{job_id="1", rank="0"}', values: 5+0x40}
      - {series: 'pvarium_rank_call_seconds{job_id="2", rank="0"}', values: 0+60x40}
      - {series: 'pvarium_mpi_time_seconds_total{job_id="2", rank="0"}', values: 5+0x40}
      - {series: 'pvarium_mpi_time_seconds_total{job_id="2", rank="1"}', values: 5+1x40}
      - series: 'pvarium_rank_transport_info{job_id="1", rank="0", kind="tcp", reach="on-host"}'
        values: 1+0x40
      - series: 'pvarium_rank_transport_info{job_id="2", rank="0", kind="tcp", reach="off-host"}'
        values: 1+0x40
      - {series: 'pvarium_job_parallel_efficiency{job_id="1"}', values: 0.25+0x40}
      - {series: 'pvarium_job_parallel_efficiency{job_id="2"}', values: 0.25+0x20 0.75+0x19}
    alert_rule_test:
      - {eval_time: 9m, alertname: MpiJobStuck}
      - eval_time: 15m
        alertname: MpiJobStuck
        exp_alerts:
          - exp_labels: {job_id: "1", severity: warning}
            exp_annotations:
              summary: Job 1 has finished no MPI call for 10 minutes.
              description: pvarium top shows each rank's call, and names a deadlock.
      - eval_time: 6m
        alertname: MpiTcpWithinHost
        exp_alerts:
          - exp_labels: {job_id: "1", severity: warning}
            exp_annotations:
              summary: Job 1 uses TCP between the ranks of one host.
              description: Shared memory is many times faster. Check UCX_TLS, btl and /dev/shm.
      - {eval_time: 20m, alertname: MpiLowEfficiency}
      - eval_time: 35m
        alertname: MpiLowEfficiency
        exp_alerts:
          - exp_labels: {job_id: "1", severity: info}
            exp_annotations:
              summary: Job 1 has a parallel efficiency of 25%.
              description: pvarium snapshot | pvarium report - says why, and what is to be gained.
