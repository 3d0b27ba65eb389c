// A Vulkan driver for tests, which is a discrete GPU that cannot present, as on a laptop with two.
// It forwards to the library REAL_DRIVER, and fails whenever a swapchain is made.

#include <dlfcn.h>
#include <stdint.h>
#include <string.h>

enum { DISCRETE_GPU = 2, INITIALIZATION_FAILED = -3 };

// The starts of VkPhysicalDeviceProperties and VkPhysicalDeviceProperties2.
struct Properties { uint32_t versions[2], ids[2], type; char name[256]; };
struct Properties2 { uint32_t kind; void *next; struct Properties properties; };

typedef void *Lookup(void *owner, const char *name);
static Lookup *real_device_lookup;
static void (*real_properties)(void *, struct Properties *);
static void (*real_properties2)(void *, struct Properties2 *);

static void *real(const char *name) { return dlsym(dlopen(REAL_DRIVER, RTLD_NOW), name); }

static void disguise(struct Properties *properties) {
    properties->type = DISCRETE_GPU;
    strcpy(properties->name, "Blind GPU");
}

static void properties(void *device, struct Properties *out) { real_properties(device, out); disguise(out); }
static void properties2(void *device, struct Properties2 *out) { real_properties2(device, out); disguise(&out->properties); }
static int32_t refuse(void) { return INITIALIZATION_FAILED; }

static void *device_lookup(void *device, const char *name) {
    return strcmp(name, "vkCreateSwapchainKHR") ? real_device_lookup(device, name) : (void *)refuse;
}

int32_t vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    return ((int32_t (*)(uint32_t *))real(__func__))(version);
}

void *vk_icdGetInstanceProcAddr(void *instance, const char *name) {
    void *found = ((Lookup *)real(__func__))(instance, name);
    if (!found) return found;
    if (!strcmp(name, "vkGetDeviceProcAddr")) return real_device_lookup = found, device_lookup;
    if (!strcmp(name, "vkGetPhysicalDeviceProperties")) return real_properties = found, properties;
    if (strstr(name, "vkGetPhysicalDeviceProperties2")) return real_properties2 = found, properties2;
    return found;
}
