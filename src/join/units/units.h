/* Numbers the join engine's work units. Checkpoints depend on all of this.
 *
 * A unit is a set of white rows, with its orbit. Units come in bands: a few keys with the same
 * number of queens, each paired with the same sets of odd rows. Within a band the key changes
 * fastest, so that a worker holds the keys' placements and needs each odd set's only briefly.
 */
#ifndef NQ_JOIN_UNITS_UNITS_H
#define NQ_JOIN_UNITS_UNITS_H

#include "join/units/catalog.h"
#include "sum/sum.h"

typedef struct nq_band nq_band;

typedef struct nq_units {
    nq_ranking ranking;
    nq_catalog catalogs[HALF_COUNT];
    nq_band *bands;
    size_t band_count;
    uint64_t unit_count, batch_count;
} nq_units;

typedef struct nq_unit {
    uint32_t white_rows;
    nq_selection columns[2]; /* the white columns of each parity */
} nq_unit;

/* Call nq_units_free after a failure too. */
nq_status nq_units_make(nq_units *units, const nq_problem *problem);

void nq_units_free(nq_units *units);

nq_unit nq_unit_at(const nq_units *units, uint64_t index);

nq_batch nq_batch_at(const nq_units *units, uint64_t index);

#endif
