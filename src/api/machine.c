/* The machine and the build. */
#include "platform/machine.h"
#include "api/sized.h"

ENDS_WITH(nq_machine, busy_seconds);

nq_status nq_describe_machine(nq_machine *machine, nq_error *error)
{
    nq_machine outcome;
    nq_status status = nq_sized_check(machine, "nq_machine", error);
    if (status == NQ_OK)
        status = nq_inspect_machine(&outcome, error);
    if (status == NQ_OK)
        nq_sized_write(machine, &outcome, sizeof outcome);
    return status;
}
