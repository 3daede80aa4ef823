//! YAML as an asset.

use std::collections::HashMap;
use std::io;

use bevy_asset::io::{AssetReaderError, Reader};
use bevy_asset::{Asset, AssetLoader, AssetPath, LoadContext, ReadAssetBytesError};
use bevy_reflect::TypePath;
use riposte::Project;
use riposte::load::{LoadError, Loader};

/// A file and its includes, or their mistakes.
///
/// Mistakes do not fail the asset, because Bevy watches the includes only of an asset that has loaded.
#[derive(Asset, TypePath, Debug)]
pub struct RiposteAsset(pub Result<Project, LoadError>);

#[derive(TypePath)]
pub(crate) struct YamlLoader;

impl AssetLoader for YamlLoader {
    type Asset = RiposteAsset;
    type Settings = ();
    type Error = io::Error;

    async fn load(&self, reader: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> io::Result<RiposteAsset> {
        let (root, mut bytes) = (context.path().clone(), Vec::new());
        reader.read_to_end(&mut bytes).await?;
        let name = root.path().to_string_lossy().replace('\\', "/");
        let mut files: HashMap<String, io::Result<Vec<u8>>> = HashMap::from([(name.clone(), Ok(bytes))]);
        // The loader cannot wait for a file. Each try names the includes that the next one needs.
        loop {
            let mut wanted = Vec::new();
            let read = |path: &str| match files.get(path) {
                Some(file) => file.as_ref().cloned().map_err(|error| io::Error::new(error.kind(), error.to_string())),
                None => {
                    wanted.push(path.to_owned());
                    Err(io::ErrorKind::WouldBlock.into())
                }
            };
            let loaded = Loader::from_fn(read).project(&name);
            if wanted.is_empty() {
                return Ok(RiposteAsset(loaded));
            }
            for path in wanted {
                let asset = AssetPath::from_path_buf(path.clone().into()).with_source(root.source().clone_owned());
                let file = match asset.is_unapproved() {
                    true => Err(io::Error::other("it lies outside the assets")),
                    false => context.read_asset_bytes(asset).await.map_err(as_io),
                };
                files.insert(path, file);
            }
        }
    }

    /// Not plain `yaml`, which another loader may want. A load that names the type takes any file.
    fn extensions(&self) -> &[&str] {
        &["riposte.yaml"]
    }
}

fn as_io(error: ReadAssetBytesError) -> io::Error {
    match error {
        ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_)) => io::ErrorKind::NotFound.into(),
        other => io::Error::other(other.to_string()),
    }
}
