//! The C# declarations are generated from this library's source.

const DECLARATIONS: &str = "../csharp/Runtime/Native.g.cs";

#[test]
fn the_declarations_are_what_the_source_generates() {
    let mut sources: Vec<_> = std::fs::read_dir("src").unwrap().map(|entry| entry.unwrap().path()).collect();
    sources.sort();
    let generated = tempfile::NamedTempFile::new().unwrap();
    sources
        .into_iter()
        .fold(csbindgen::Builder::default(), csbindgen::Builder::input_extern_file)
        .csharp_namespace("Riposte")
        .csharp_class_name("Native")
        .csharp_class_accessibility("public")
        // Some of what it generates has no comment.
        .csharp_file_header("#pragma warning disable CS1591")
        .csharp_dll_name("riposte_c")
        .csharp_dll_name_if("UNITY_IOS && !UNITY_EDITOR", "__Internal")
        // IL2CPP calls back only through a delegate.
        .csharp_use_function_pointer(false)
        .csharp_generate_const_filter(|name| name.starts_with("RIPOSTE_"))
        .always_included_types(["RiposteCommand", "RiposteButton", "RiposteCast", "RiposteVerdict"])
        .generate_csharp_file(generated.path())
        .unwrap();
    let generated = std::fs::read(generated).unwrap();
    if std::env::var_os("RIPOSTE_WRITE_HEADER").is_some() {
        std::fs::write(DECLARATIONS, &generated).unwrap();
    }
    assert!(
        std::fs::read(DECLARATIONS).unwrap() == generated,
        "they are stale; run `RIPOSTE_WRITE_HEADER=1 cargo test`"
    );
}
