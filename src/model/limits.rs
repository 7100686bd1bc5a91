use super::Bytes;
use std::time::Duration;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub struct Limits {
    /// CPU time of the whole process tree.
    pub cpu: Duration,
    pub wall: Duration,
    /// Peak resident memory.
    pub memory: Bytes,
    /// Standard output.
    pub output: Bytes,
}

impl Limits {
    pub fn new(cpu: Duration, memory: Bytes, output: Bytes) -> Self {
        let wall = 2 * cpu + Duration::from_secs(1);
        Self { cpu, wall, memory, output }
    }
}
