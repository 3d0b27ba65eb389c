//! Keeps a driver's compiled kernels from one start to the next. wgpu can do that on Vulkan only.
//!
//! The file is a checksum and then wgpu's data, which has its own version and names the driver that it
//! is for. One that is damaged, outdated or cannot be written only costs a compilation.

use super::Adapter;
use atomic_write_file::AtomicWriteFile;
use etcetera::BaseStrategy;
use parking_lot::Mutex;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Each rule adds to the file. Past this size it is started afresh.
const MOST_BYTES: u64 = 32 << 20;

/// Where the choice of kernel and the compiled kernels are kept.
pub fn cache_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("cellarium"))
}

pub struct PipelineCache {
    pub raw: wgpu::PipelineCache,
    file: PathBuf,
    /// The checksum of what the file holds.
    kept: Mutex<Option<u32>>,
}

impl PipelineCache {
    /// Where an adapter's kernels are kept, if they are. Software adapters put nothing into a cache.
    pub fn file_for(adapter: &wgpu::Adapter) -> Option<PathBuf> {
        let is_of_use = adapter.features().contains(wgpu::Features::PIPELINE_CACHE)
            && !Adapter::of(adapter).is_software();
        let name = wgpu::util::pipeline_cache_key(&adapter.get_info()).filter(|_| is_of_use)?;
        Some(cache_folder()?.join(name))
    }

    pub fn open(device: &wgpu::Device, file: PathBuf) -> Self {
        let data = read(&file);
        let descriptor = wgpu::PipelineCacheDescriptor { label: None, data: data.as_deref(), fallback: true };
        #[expect(unsafe_code, reason = "it saves most of a kernel's compilation; see docs/performance.md")]
        // SAFETY: the data must be what `get_data` gave for an adapter with the same key. The file is named
        // by that key, is replaced only whole, and has just matched the checksum that `save` gave it.
        let raw = unsafe { device.create_pipeline_cache(&descriptor) };
        Self { raw, file, kept: Mutex::new(data.as_deref().map(crc32fast::hash)) }
    }

    /// Brings the file up to date.
    pub fn save(&self) {
        let mut kept = self.kept.lock();
        let Some(data) = self.raw.get_data() else { return };
        let checksum = crc32fast::hash(&data);
        if kept.replace(checksum) != Some(checksum)
            && let Err(error) = write(&self.file, checksum, &data)
        {
            log::info!("the compiled kernels could not be kept: {error}");
        }
    }
}

fn read(file: &Path) -> Option<Vec<u8>> {
    file.metadata().ok().filter(|about| about.len() <= MOST_BYTES)?;
    let bytes = std::fs::read(file).ok()?;
    let (checksum, data) = bytes.split_first_chunk()?;
    (u32::from_le_bytes(*checksum) == crc32fast::hash(data)).then(|| data.to_vec())
}

fn write(file: &Path, checksum: u32, data: &[u8]) -> io::Result<()> {
    file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let mut out = AtomicWriteFile::open(file)?;
    out.write_all(&checksum.to_le_bytes())?;
    out.write_all(data)?;
    out.commit()
}
