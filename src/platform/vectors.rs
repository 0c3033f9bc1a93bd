//! The processor's vector instructions.

/// Runs `work`, compiled for wider vectors where the processor has them. It must be inlined for
/// that, and its results are the same either way.
#[inline(always)]
pub fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2,popcnt,bmi1,bmi2"))]
    fn wide<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[cfg(target_arch = "x86_64")]
    use std::arch::is_x86_feature_detected as has;

    #[cfg(not(target_arch = "x86_64"))]
    return wide(work);
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "the processor has just said that it has these")]
    if has!("avx2") && has!("popcnt") && has!("bmi1") && has!("bmi2") { unsafe { wide(work) } } else { work() }
}
