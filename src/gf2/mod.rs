//! Linear algebra and polynomials over GF(2). Knows no grid.
