//! The device that burn runs on: the CPU or a GPU.

use std::fmt;
use std::str::FromStr;

use crate::TrainError;

/// Where the learner runs, and a ResNet's self-play. A sparse network always plays on the CPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// The processor's cores.
    #[default]
    Cpu,
    /// A graphics adapter, through wgpu. It needs the cargo feature `gpu`.
    Gpu,
}

impl Device {
    /// Checks that the device can be used. For a GPU, returns a line that names the adapter.
    pub fn notice(self) -> Result<Option<String>, TrainError> {
        match self {
            Device::Cpu => Ok(None),
            Device::Gpu => adapter().map(|(_, notice)| Some(notice)),
        }
    }

    pub(crate) fn open(self) -> Result<burn::tensor::Device, TrainError> {
        match self {
            Device::Cpu => Ok(burn::tensor::Device::flex()),
            Device::Gpu => adapter().map(|(device, _)| device),
        }
    }
}

impl FromStr for Device {
    type Err = String;

    fn from_str(text: &str) -> Result<Device, String> {
        match text.to_lowercase().as_str() {
            "cpu" => Ok(Device::Cpu),
            "gpu" => Ok(Device::Gpu),
            _ => Err("use cpu or gpu".to_owned()),
        }
    }
}

impl fmt::Display for Device {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(if *self == Device::Cpu { "cpu" } else { "gpu" })
    }
}

/// The graphics adapter, and a line that names it.
#[cfg(feature = "gpu")]
fn adapter() -> Result<(burn::tensor::Device, String), TrainError> {
    use burn::tensor::wgpu::wgpu::DeviceType;

    // burn lets a process open the adapter only once.
    static OPENED: std::sync::OnceLock<Result<(burn::tensor::Device, String), String>> =
        std::sync::OnceLock::new();
    let open = || {
        let (device, setup) = burn::tensor::Device::wgpu_options().init_with_setup().map_err(|error| {
            format!(
                "no graphics adapter can be used ({error}): install your card's Vulkan, Metal or DirectX 12 driver, or leave out --device gpu"
            )
        })?;
        let adapter = setup.adapter.get_info();
        let remark = match adapter.device_type {
            DeviceType::Cpu => ": a software adapter, which is slower than --device cpu",
            _ => "",
        };
        Ok((device, format!("The GPU is {}, through {}{remark}.", adapter.name, adapter.backend)))
    };
    OPENED.get_or_init(open).clone().map_err(TrainError::Refused)
}

#[cfg(not(feature = "gpu"))]
fn adapter() -> Result<(burn::tensor::Device, String), TrainError> {
    Err(TrainError::Refused(
        "this build has no GPU support: build or install it again with --features gpu, or leave out --device gpu"
            .to_owned(),
    ))
}
