//! Short synthesised sounds. Where nothing can play them, they are dropped without a word.

use std::f32::consts::TAU;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use crate::game::Side;

const SAMPLE_RATE: u32 = 44_100;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sound {
    Move(Side),
    Win,
    Draw,
    Loss,
}

impl Sound {
    /// Mono, from -1 to 1: struck notes that overlap as they fade.
    fn samples(self, volume: u8) -> Vec<f32> {
        let (pitches, ring): (&[f32], f32) = match self {
            Self::Move(Side::Cross) => (&[659.3], 0.12),
            Self::Move(Side::Nought) => (&[493.9], 0.12),
            Self::Win => (&[523.3, 659.3, 784.0, 1046.5], 0.4),
            Self::Draw => (&[523.3, 523.3], 0.3),
            Self::Loss => (&[440.0, 349.2, 293.7], 0.4),
        };
        const STEP: f32 = 0.11;
        // Squared, because loudness is heard on a curve.
        let gain = 0.45 * (f32::from(volume.min(100)) / 100.0).powi(2);
        let note = |pitch: f32, time: f32| {
            let envelope = (time / 0.004).clamp(0.0, 1.0) * (-6.0 * time.max(0.0) / ring).exp();
            envelope * ((TAU * pitch * time).sin() + 0.25 * (2.0 * TAU * pitch * time).sin())
        };
        let length = ((pitches.len() - 1) as f32 * STEP + ring) * SAMPLE_RATE as f32;
        let at = |time: f32| {
            pitches.iter().zip(0_u8..).map(|(&pitch, place)| note(pitch, time - f32::from(place) * STEP)).sum::<f32>()
        };
        (0..length as u32).map(|sample| gain * at(sample as f32 / SAMPLE_RATE as f32)).collect()
    }
}

/// Its thread starts with the first sound.
#[derive(Default)]
pub struct Speaker(Option<SyncSender<(Sound, u8)>>);

impl Speaker {
    #[cfg(web)]
    pub fn play(&mut self, sound: Sound, volume: u8) {
        if volume > 0 {
            super::browser::host::play(&sound.samples(volume), SAMPLE_RATE);
        }
    }

    #[cfg(not(web))]
    pub fn play(&mut self, sound: Sound, volume: u8) {
        if volume == 0 {
            return;
        }
        let queue = self.0.get_or_insert_with(|| {
            let (queue, sounds) = sync_channel(1);
            std::thread::spawn(move || serve(&sounds));
            queue
        });
        // A sound that would come late is better left out.
        _ = queue.try_send((sound, volume));
    }
}

/// Speaks PulseAudio's protocol, which PipeWire speaks too, and so needs no C library.
#[cfg(target_os = "linux")]
fn serve(sounds: &Receiver<(Sound, u8)>) {
    use std::io::{Cursor, Read};

    use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
    use pulseaudio::{AsPlaybackSource, Client};

    let mut connection = None;
    for (sound, volume) in sounds {
        let Some(client) = connection.take().or_else(|| Client::from_env(c"tictaclog").ok()) else { continue };
        let mut bytes =
            Cursor::new(sound.samples(volume).iter().flat_map(|sample| sample.to_le_bytes()).collect::<Vec<u8>>());
        let source = move |buffer: &mut [u8]| bytes.read(buffer).unwrap_or(0);
        let mut parameters = PlaybackStreamParams {
            sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: 1, sample_rate: SAMPLE_RATE },
            channel_map: ChannelMap::mono(),
            ..Default::default()
        };
        // A twentieth of a second, where the server would buffer two.
        parameters.buffer_attr.target_length = SAMPLE_RATE * 4 / 20;
        parameters.flags.adjust_latency = true;
        let played = pollster::block_on(async {
            let stream = client.create_playback_stream(parameters, source.as_playback_source()).await?;
            stream.play_all().await?;
            stream.delete().await
        });
        connection = played.is_ok().then_some(client);
    }
}

#[cfg(any(target_os = "windows", target_os = "macos"))]
fn serve(sounds: &Receiver<(Sound, u8)>) {
    let (Ok(mut device), Some(rate)) =
        (rodio::DeviceSinkBuilder::open_default_sink(), std::num::NonZero::new(SAMPLE_RATE))
    else {
        return;
    };
    device.log_on_drop(false);
    for (sound, volume) in sounds {
        device.mixer().add(rodio::buffer::SamplesBuffer::new(
            std::num::NonZero::<u16>::MIN,
            rate,
            sound.samples(volume),
        ));
    }
}

#[cfg(not(any(target_os = "linux", target_os = "windows", target_os = "macos")))]
fn serve(_: &Receiver<(Sound, u8)>) {}
