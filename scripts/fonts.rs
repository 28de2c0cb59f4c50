//! The build script. It takes three fonts from `typst-assets` by name, so that the program is spared the other 8 MB.

fn main() {
    println!("cargo::rerun-if-changed=scripts/fonts.rs");
    #[cfg(feature = "bulk")]
    for name in ["LibertinusSerif-Regular", "LibertinusSerif-Italic", "LibertinusSerif-Semibold"] {
        // A CFF table lists its one font as: a count of 1, offsets of one byte, the two offsets, the name.
        let entry = [&[0, 1, 1, 1, name.len() as u8 + 1], name.as_bytes()].concat();
        let font = typst_assets::fonts().find(|font| font.windows(entry.len()).any(|bytes| bytes == entry));
        let folder = std::path::PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets it"));
        let font = font.unwrap_or_else(|| panic!("typst-assets has no {name}"));
        std::fs::write(folder.join(format!("{name}.otf")), font).expect("OUT_DIR can be written");
    }
}
