#include "process/startup.h"

#include <stdbool.h>
#include <stdlib.h>

/* The plugins only add I/O devices and a second XML parser. */
void skip_hwloc_plugins(void)
{
    setenv("HWLOC_PLUGINS_PATH", "", false);
}
