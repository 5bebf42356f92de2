//! Tells the tests whether the public data sets are beside the checkout, so that those which read them show as skipped
//! where they are not.

fn main() {
    let marker = "../shared/README.md";
    if std::path::Path::new(marker).exists() {
        println!("cargo::rustc-cfg=has_shared");
        println!("cargo::rerun-if-changed={marker}");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
