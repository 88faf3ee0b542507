engine_sources += files('units/catalog.c', 'units/symmetry.c', 'units/units.c')
engine_sources += files('colour.c', 'join.c', 'recount.c', 'shelf.c', 'stock.c', 'twins.c',
                        'workspace.c')
kernel_sources += files('kernel/grow.c', 'kernel/lookup.c', 'kernel/match.c', 'kernel/product.c',
                        'kernel/sieve.c', 'kernel/slice.c', 'kernel/table.c', 'kernel/tally.c')
