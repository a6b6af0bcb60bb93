# A network of two hidden layers. It adds in one fixed order, so every platform gets the same sums.
# Its weights are rows of WIDTH: for each layer a row per input and a row of biases, then one more.

cdef enum:
    WIDTH = 64


cdef inline int weight_rows(int inputs) noexcept nogil:
    return inputs + 1 + WIDTH + 1 + 1


cdef inline void run_layer(
    const double* weights, const double* inputs, int count, double* outputs
) noexcept nogil:
    cdef int i, k
    for k in range(WIDTH):
        outputs[k] = weights[count * WIDTH + k]
    for i in range(count):
        for k in range(WIDTH):
            outputs[k] += weights[i * WIDTH + k] * inputs[i]
    for k in range(WIDTH):
        outputs[k] = max(outputs[k], 0)


cdef inline double run_network(
    const double* weights, const double* inputs, int count
) noexcept nogil:
    cdef double[WIDTH] first, second
    cdef double total = 0
    cdef int k
    run_layer(weights, inputs, count, first)
    run_layer(weights + (count + 1) * WIDTH, first, WIDTH, second)
    for k in range(WIDTH):
        total += weights[(weight_rows(count) - 1) * WIDTH + k] * second[k]
    return total
