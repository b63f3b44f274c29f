//! Network inputs, the model file and SIMD inference.
