/* The finished units of a checkpoint. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/total.h"
#include "store/checkpoint.h"

/* Read under one lock: enough to spare a network file system, too few to hold up a writer. */
enum { BLOCKS_PER_READ = 64 };

typedef struct reading {
    nq_checkpoint *file;
    uint64_t next_number;
    nq_stored_block *blocks;
    int count;
} reading;

static nq_status unpack_row(sqlite3_stmt *row, void *context, nq_error *error)
{
    reading *read = context;
    const nq_checkpoint *file = read->file;
    nq_stored_block *block = &read->blocks[read->count++];
    block->number = (uint64_t)sqlite3_column_int64(row, 1);
    const void *bytes = sqlite3_column_blob(row, 2);
    if (!sqlite3_column_int(row, 0) ||
        !nq_block_unpack(block, bytes, (size_t)sqlite3_column_bytes(row, 2)))
        return nq_database_damaged(&file->db, "a block of units fails its checksum", error);

    bool in_place = block->number >= read->next_number &&
                    block->number <= file->identity.unit_count / BLOCK_UNITS;
    read->next_number = block->number + 1;
    for (int i = 0; i < BLOCK_UNITS; i++) {
        in_place &= !block->runs[i] || block->number * BLOCK_UNITS + i < file->identity.unit_count;
        if (block->runs[i] > file->runs.count)
            block->runs[i] = 0;
    }
    return in_place ? NQ_OK : nq_database_damaged(&file->db, "a block is out of place", error);
}

/* Reads at most `limit` blocks, from the next number up to `last`. */
static nq_status read_blocks(reading *read, int64_t last, int64_t limit, nq_error *error)
{
    nq_query select = {"SELECT checksum = checksum(?1, number, units), number, units FROM blocks"
                       " WHERE number BETWEEN ?2 AND ?3 ORDER BY number LIMIT ?4",
                       "iiii", unpack_row, read};
    read->count = 0;
    return nq_database_query(&read->file->db, error, select, read->file->job_checksum,
                             read->next_number, last, limit);
}

nq_status nq_checkpoint_read_block(nq_checkpoint *file, uint64_t number, nq_stored_block *block,
                                   nq_error *error)
{
    *block = (nq_stored_block){.number = number};
    reading read = {.file = file, .next_number = number, .blocks = block};
    return read_blocks(&read, (int64_t)number, 1, error);
}

nq_status nq_checkpoint_scan(nq_checkpoint *file, nq_block_visitor *visit, void *context,
                             nq_error *error)
{
    reading read = {.file = file, .blocks = malloc(BLOCKS_PER_READ * sizeof(nq_stored_block))};
    if (!read.blocks)
        return fail_plainly(error, NQ_ERROR_MEMORY);
    nq_status status;
    do {
        status = read_blocks(&read, INT64_MAX, BLOCKS_PER_READ, error);
        for (int i = 0; status == NQ_OK && i < read.count; i++)
            status = visit(&read.blocks[i], context, error);
    } while (status == NQ_OK && read.count == BLOCKS_PER_READ);
    free(read.blocks);
    return status;
}

static nq_status disagreement(const nq_checkpoint *file, const nq_stored_block *old,
                              const nq_stored_block *new, int index, nq_error *error)
{
    char old_text[NQ_TOTAL_TEXT_SIZE], new_text[NQ_TOTAL_TEXT_SIZE];
    return NQ_FAIL(error, NQ_ERROR_CHECK,
                   "two runs disagree on unit %" PRIu64 ": %s on host %.64s, but %s on host %.64s",
                   old->number * BLOCK_UNITS + index,
                   nq_total_text(total_from_u128(old->values[index]), old_text),
                   file->runs.items[old->runs[index] - 1].host,
                   nq_total_text(total_from_u128(new->values[index]), new_text),
                   file->runs.items[new->runs[index] - 1].host);
}

nq_status nq_checkpoint_add_block(nq_checkpoint *file, const nq_stored_block *block,
                                  nq_error *error)
{
    nq_stored_block stored;
    nq_status status = nq_checkpoint_read_block(file, block->number, &stored, error);
    if (status != NQ_OK)
        return status;
    for (int i = 0; i < BLOCK_UNITS; i++) {
        if (!stored.runs[i]) {
            stored.runs[i] = block->runs[i];
            stored.values[i] = block->values[i];
        } else if (block->runs[i] && block->values[i] != stored.values[i]) {
            return disagreement(file, &stored, block, i, error);
        }
    }
    uint8_t bytes[MAX_PACKED_BYTES];
    size_t size = nq_block_pack(&stored, bytes);
    nq_query replace = {.sql = "REPLACE INTO blocks VALUES (?2, ?3, checksum(?1, ?2, ?3))",
                        .types = "iib"};
    return nq_database_query(&file->db, error, replace, file->job_checksum, block->number, bytes,
                             size);
}

typedef struct contents {
    nq_ranges *done;
    nq_u128 total;
} contents;

static nq_status add_to_contents(nq_stored_block *block, void *context, nq_error *error)
{
    contents *seen = context;
    uint64_t base = block->number * BLOCK_UNITS;
    for (int i = 0; i < BLOCK_UNITS; i++) {
        int first = i;
        for (; i < BLOCK_UNITS && block->runs[i]; i++)
            seen->total += block->values[i];
        if (i > first && nq_ranges_append(seen->done, base + first, base + i) != NQ_OK)
            return fail_plainly(error, NQ_ERROR_MEMORY);
    }
    return NQ_OK;
}

nq_status nq_checkpoint_contents(nq_checkpoint *file, nq_ranges *done, nq_u128 *total,
                                 nq_error *error)
{
    contents seen = {.done = done};
    nq_status status = nq_checkpoint_scan(file, add_to_contents, &seen, error);
    *total = seen.total;
    return status;
}
