# Used only by other kernels.
