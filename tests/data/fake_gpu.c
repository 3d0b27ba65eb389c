// A Vulkan driver for tests. It forwards to the library REAL_DRIVER, calls itself a GPU of TYPE and NAME, and
// has the faults that these variables ask for:
//
//   FAKE_BLIND            It cannot present, as on a laptop with two GPUs.
//   FAKE_COMPILE_SECONDS  Each compute shader takes this long to compile.
//   FAKE_MEMORY_MIB       It has this much memory.
//   FAKE_RESET_FILE       Once this file exists, it is removed and the device is lost. No new device can
//                         be made until the old is destroyed, as on DirectX 12, nor for FAKE_RESET_SECONDS.
//   FAKE_LOG              This file gets a line for each call that a test counts.

#include <dlfcn.h>
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { OUT_OF_DEVICE_MEMORY = -2, INITIALIZATION_FAILED = -3, DEVICE_LOST = -4 };

// The starts of Vulkan's structs.
struct Properties { uint32_t versions[2], ids[2], type; char name[256]; };
struct Properties2 { uint32_t kind; void *next; struct Properties properties; };
struct Allocation { uint32_t kind; void *next; uint64_t size; };
struct Cache { uint32_t kind; void *next; uint32_t flags; size_t size; };

typedef void *Lookup(void *owner, const char *name);

// Defines a function that stands in for one of the driver's, and a place for the driver's own.
#define STAND_IN(result, name, parameters) \
    static result (*real_##name) parameters; \
    static result name parameters

static void *real(const char *name) { return dlsym(dlopen(REAL_DRIVER, RTLD_NOW), name); }
static long setting(const char *name) { return getenv(name) ? atol(getenv(name)) : 0; }

static void note(const char *line) {
    FILE *log = getenv("FAKE_LOG") ? fopen(getenv("FAKE_LOG"), "a") : NULL;
    if (log) fprintf(log, "%s\n", line), fclose(log);
}

static void disguise(struct Properties *properties) {
    properties->type = TYPE;
    strcpy(properties->name, NAME);
}

STAND_IN(void, vkGetPhysicalDeviceProperties, (void *device, struct Properties *out)) {
    real_vkGetPhysicalDeviceProperties(device, out);
    disguise(out);
}

STAND_IN(void, vkGetPhysicalDeviceProperties2, (void *device, struct Properties2 *out)) {
    real_vkGetPhysicalDeviceProperties2(device, out);
    disguise(&out->properties);
}

STAND_IN(int32_t, vkCreateSwapchainKHR, (void *device, void *info, void *allocator, void *out)) {
    note("swapchain");
    return setting("FAKE_BLIND") ? INITIALIZATION_FAILED : real_vkCreateSwapchainKHR(device, info, allocator, out);
}

STAND_IN(int32_t, vkCreateComputePipelines,
         (void *device, void *cache, uint32_t count, void *infos, void *allocator, void *out)) {
    note("compile");
    sleep(setting("FAKE_COMPILE_SECONDS"));
    return real_vkCreateComputePipelines(device, cache, count, infos, allocator, out);
}

STAND_IN(int32_t, vkCreatePipelineCache, (void *device, struct Cache *info, void *allocator, void *out)) {
    note(info->size ? "filled cache" : "empty cache");
    return real_vkCreatePipelineCache(device, info, allocator, out);
}

static struct { void *memory; uint64_t size; } allocations[4096];
static pthread_mutex_t allocating = PTHREAD_MUTEX_INITIALIZER;

STAND_IN(int32_t, vkAllocateMemory, (void *device, struct Allocation *info, void *allocator, void **out)) {
    pthread_mutex_lock(&allocating);
    uint64_t total = info->size, most = (uint64_t)setting("FAKE_MEMORY_MIB") << 20;
    int free_slot = 0;
    for (int slot = 0; slot < 4096; slot++) {
        total += allocations[slot].size;
        if (!allocations[slot].size) free_slot = slot;
    }
    int32_t result = most && total > most ? OUT_OF_DEVICE_MEMORY : real_vkAllocateMemory(device, info, allocator, out);
    if (!result) allocations[free_slot].memory = *out, allocations[free_slot].size = info->size;
    pthread_mutex_unlock(&allocating);
    return result;
}

STAND_IN(void, vkFreeMemory, (void *device, void *memory, void *allocator)) {
    pthread_mutex_lock(&allocating);
    for (int slot = 0; slot < 4096; slot++) {
        if (allocations[slot].memory == memory) allocations[slot].size = 0;
    }
    real_vkFreeMemory(device, memory, allocator);
    pthread_mutex_unlock(&allocating);
}

static _Atomic int is_lost;
static _Atomic time_t reset_ends;

STAND_IN(int32_t, vkQueueSubmit, (void *queue, uint32_t count, void *work, void *fence)) {
    if (getenv("FAKE_RESET_FILE") && !unlink(getenv("FAKE_RESET_FILE"))) {
        reset_ends = time(NULL) + setting("FAKE_RESET_SECONDS");
        is_lost = 1;
    }
    note(is_lost ? "lost" : "submit");
    return is_lost ? DEVICE_LOST : real_vkQueueSubmit(queue, count, work, fence);
}

STAND_IN(int32_t, vkCreateDevice, (void *adapter, void *info, void *allocator, void *out)) {
    if (is_lost || time(NULL) < reset_ends) return INITIALIZATION_FAILED;
    note(NAME);
    return real_vkCreateDevice(adapter, info, allocator, out);
}

STAND_IN(void, vkDestroyDevice, (void *device, void *allocator)) {
    real_vkDestroyDevice(device, allocator);
    is_lost = 0;
}

STAND_IN(int32_t, vkGetSemaphoreCounterValue, (void *device, void *semaphore, uint64_t *out)) {
    note("poll");
    return real_vkGetSemaphoreCounterValue(device, semaphore, out);
}

static void *replaced(const char *wanted, void *found);

STAND_IN(void *, vkGetDeviceProcAddr, (void *device, const char *name)) {
    return replaced(name, real_vkGetDeviceProcAddr(device, name));
}

// A function that was once an extension's is also asked for with KHR at the end.
#define REPLACE(name) \
    if (!strcmp(wanted, #name) || !strcmp(wanted, #name "KHR")) return real_##name = found, (void *)name

static void *replaced(const char *wanted, void *found) {
    if (!found) return NULL;
    REPLACE(vkGetDeviceProcAddr);
    REPLACE(vkGetPhysicalDeviceProperties);
    REPLACE(vkGetPhysicalDeviceProperties2);
    REPLACE(vkCreateSwapchainKHR);
    REPLACE(vkCreateComputePipelines);
    REPLACE(vkCreatePipelineCache);
    REPLACE(vkAllocateMemory);
    REPLACE(vkFreeMemory);
    REPLACE(vkQueueSubmit);
    REPLACE(vkCreateDevice);
    REPLACE(vkDestroyDevice);
    REPLACE(vkGetSemaphoreCounterValue);
    return found;
}

int32_t vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    return ((int32_t (*)(uint32_t *))real(__func__))(version);
}

void *vk_icdGetInstanceProcAddr(void *instance, const char *name) {
    return replaced(name, ((Lookup *)real(__func__))(instance, name));
}
