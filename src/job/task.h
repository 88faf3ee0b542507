/* A plan with its sum, and the way between that and the job that a checkpoint records. */
#ifndef NQ_JOB_TASK_H
#define NQ_JOB_TASK_H

#include "job/plan.h"
#include "store/checkpoint.h"

/* Starts zeroed, and needs closing after a failure too. */
typedef struct nq_task {
    nq_plan plan;
    nq_sum *sum;
} nq_task;

nq_status nq_task_open(nq_task *task, const nq_request *request, const nq_options *options,
                       nq_error *error);

/* Sets a recorded job up again under the definition that it names, and refuses it unless its units
 * mean what they did. `source` says where the record is from. */
nq_status nq_task_restore(nq_task *task, const nq_job_identity *job, const char *source,
                          const nq_options *options, nq_error *error);

/* Turns an open task into the stored job, which must answer the same request. The task takes on its
 * definition, and its engine too unless the request named one. */
nq_status nq_task_resume(nq_task *task, const nq_job_identity *stored, const char *source,
                         nq_error *error);

void nq_task_close(nq_task *task);

nq_job_identity nq_task_record(const nq_task *task);

/* Refuses the job `found` in `source` unless its units can be added to those of `wanted`. */
nq_status nq_check_same_job(const nq_job_identity *wanted, const nq_job_identity *found,
                            const char *source, nq_error *error);

/* Refuses work that cannot fit in memory, and checks the kernel before a long run. */
nq_status nq_check_before_start(const nq_plan *plan, const nq_sum *work, nq_error *error);

/* A fresh record of this process's run. */
nq_run_record nq_task_run_record(const nq_task *task, int rank);

#endif
