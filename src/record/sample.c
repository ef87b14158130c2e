#include "record/sample.h"

#include <limits.h>

void job_facts_put(struct buffer *buffer, const struct job_facts *job)
{
    buffer_put_int(buffer, job->ranks);
    buffer_put_number(buffer, (uint64_t)job->started);
    buffer_put_number(buffer, job->is_spawned);
    buffer_put_number(buffer, (uint64_t)job->token);
    buffer_put_int(buffer, job->user);
    buffer_put_int(buffer, job->cores_per_rank);
    buffer_put_string(buffer, job->id ? job->id : "");
    buffer_put_string(buffer, job->account ? job->account : "");
    buffer_put_string(buffer, job->mpi ? job->mpi : "");
    buffer_put_bytes(buffer, job->command);
}

struct job_facts job_facts_take(struct cursor *cursor)
{
    struct job_facts job;
    job.ranks = cursor_below(cursor, INT_MAX);
    job.started = (int64_t)cursor_number(cursor);
    job.is_spawned = cursor_number(cursor);
    job.token = (int64_t)cursor_number(cursor);
    job.user = cursor_int(cursor);
    job.cores_per_rank = cursor_int(cursor);
    job.id = cursor_string(cursor);
    job.account = cursor_string(cursor);
    job.mpi = cursor_string(cursor);
    job.command = cursor_bytes(cursor);
    return job;
}

void sample_put(struct buffer *buffer, const struct sample *sample)
{
    job_facts_put(buffer, &sample->job);
    buffer_put_string(buffer, sample->host);
    for (int i = 0; i < VARIABLE_GROUPS; i++) {
        buffer_put_number(buffer, sample->groups[i].catalog);
        buffer_put_bytes(buffer, sample->groups[i].variables);
        buffer_put_bytes(buffer, sample->groups[i].readings);
    }
    buffer_put_bytes(buffer, sample->changes);
    buffer_put_bytes(buffer, sample->parts);
}

bool sample_decode(struct bytes encoded, struct sample *sample)
{
    struct cursor cursor = cursor_over(encoded);
    sample->job = job_facts_take(&cursor);
    sample->host = cursor_string(&cursor);
    for (int i = 0; i < VARIABLE_GROUPS; i++) {
        sample->groups[i].catalog = cursor_number(&cursor);
        sample->groups[i].variables = cursor_bytes(&cursor);
        sample->groups[i].readings = cursor_bytes(&cursor);
    }
    sample->changes = cursor_bytes(&cursor);
    sample->parts = cursor_bytes(&cursor);
    return !cursor.has_failed;
}
