/* How a finished count is printed. */
#ifndef NQ_CLI_OUTPUT_RESULT_H
#define NQ_CLI_OUTPUT_RESULT_H

#include "nqueens.h"
#include "output/record.h"

/* Adds the fields that say what was counted: the kind, and any constraints. */
void describe_request(json_t *record, const nq_request *request);

json_t *result_record(const nq_request *request, const nq_result *result);

/* STATUS_CHECK_FAILED, with a note, if the count differs from the published one. */
exit_status check_result(const nq_request *request, const nq_result *result);

/* Prints the count, and then gives what check_result gives. `with_size` puts N before the count in
 * text. */
exit_status write_result(record_writer *writer, const nq_request *request, const nq_result *result,
                         bool with_size);

#endif
