#include "control.h"

#include <pthread.h>

static const char CONTROL[] = "nqueens.control";

typedef struct control {
    nq_options options;
    nq_cancel cancel;
    pthread_mutex_t lock; /* of the fields below */
    nq_progress progress;
    bool has_progress;
} control;

static void keep_progress(const nq_progress *progress, void *context)
{
    control *self = context;
    pthread_mutex_lock(&self->lock);
    self->progress = *progress;
    self->has_progress = true;
    pthread_mutex_unlock(&self->lock);
}

static void free_control(PyObject *capsule)
{
    control *self = PyCapsule_GetPointer(capsule, CONTROL);
    pthread_mutex_destroy(&self->lock);
    free(self);
}

PyObject *new_control(PyObject *Py_UNUSED(module), PyObject *arguments)
{
    int threads, runtime, pin, kernel;
    if (!PyArg_ParseTuple(arguments, "iiii", &threads, &runtime, &pin, &kernel))
        return NULL;
    control *self = malloc(sizeof *self);
    if (!self)
        return PyErr_NoMemory();
    *self = (control){.options = NQ_OPTIONS_INIT, .lock = PTHREAD_MUTEX_INITIALIZER};
    self->options.threads = threads;
    self->options.runtime = (nq_runtime)runtime;
    self->options.pin = (nq_pin)pin;
    self->options.kernel = (nq_kernel)kernel;
    self->options.cancel = &self->cancel;
    self->options.on_progress = keep_progress;
    self->options.progress_context = self;

    PyObject *capsule = PyCapsule_New(self, CONTROL, free_control);
    if (!capsule)
        free(self);
    return capsule;
}

PyObject *cancel_control(PyObject *Py_UNUSED(module), PyObject *capsule)
{
    control *self = PyCapsule_GetPointer(capsule, CONTROL);
    if (!self)
        return NULL;
    nq_cancel_request(&self->cancel);
    Py_RETURN_NONE;
}

PyObject *take_progress(PyObject *Py_UNUSED(module), PyObject *capsule)
{
    control *self = PyCapsule_GetPointer(capsule, CONTROL);
    if (!self)
        return NULL;
    pthread_mutex_lock(&self->lock);
    nq_progress progress = self->progress;
    bool is_new = self->has_progress;
    self->has_progress = false;
    pthread_mutex_unlock(&self->lock);
    if (!is_new)
        Py_RETURN_NONE;
    return Py_BuildValue("dddKK", progress.fraction, progress.seconds, progress.seconds_left,
                         (unsigned long long)progress.units_done,
                         (unsigned long long)progress.units_total);
}

int convert_control(PyObject *capsule, void *options)
{
    const control *self = PyCapsule_GetPointer(capsule, CONTROL);
    if (self)
        *(const nq_options **)options = &self->options;
    return self != NULL;
}
