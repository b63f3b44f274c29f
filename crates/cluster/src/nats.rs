//! The connection to the NATS server, which reconnects by itself, and the runtime that drives it.

use std::error::Error;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use async_nats::connection::State;
use async_nats::{
    Client, ConnectError, ConnectErrorKind, ConnectOptions, Event, ServerError, Subscriber,
};
use tokio::runtime::{Builder, Runtime};
use tokio::time::sleep;

use crate::log::{LogBuffer, printable};
use crate::wire::{self, WireMessage};
use crate::{Cluster, ClusterError};

/// How long to keep trying a server that refuses connections, since it may be just starting.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
const RETRY_DELAY: Duration = Duration::from_millis(250);
/// A connection counts as lost after three unanswered pings.
const PING_INTERVAL: Duration = Duration::from_secs(5);
/// Part of the NATS client's error text for a server without TLS. The error's kind does not tell
/// this from other TLS failures.
const NO_TLS: &str = "does not offer it";
/// How long the last messages may take when a trainer or a worker shuts down.
pub const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// A NATS client, and the name of the run whose subjects it uses.
#[derive(Clone)]
pub struct NatsClient {
    pub client: Client,
    pub run: String,
}

impl NatsClient {
    pub async fn open(cluster: &Cluster, log: &LogBuffer) -> Result<NatsClient, ClusterError> {
        let url = cluster.url().to_owned();
        let event_log = log.clone();
        let was_lost = AtomicBool::new(false);
        let options = cluster
            .options()?
            .name(format!("crownhead {}", cluster.run()))
            .no_echo()
            .ping_interval(PING_INTERVAL)
            .reconnect_delay_callback(|attempt| {
                RETRY_DELAY * attempt.saturating_sub(1).min(4) as u32
            })
            .event_callback(move |event| {
                log_event(event, &url, &was_lost, &event_log);
                std::future::ready(())
            });
        let start = Instant::now();
        loop {
            match connect(&options, cluster).await {
                Ok(client) => return Ok(NatsClient { client, run: cluster.run().to_owned() }),
                Err(error)
                    if is_connection_refused(&error) && start.elapsed() < CONNECT_TIMEOUT =>
                {
                    sleep(RETRY_DELAY).await
                }
                Err(error) => return Err(explain_error(&error, cluster)),
            }
        }
    }

    pub fn is_up(&self) -> bool {
        self.client.connection_state() == State::Connected
    }

    /// Runs `work`, but fails as soon as the connection breaks. Replies are lost then, and the
    /// work's own timeouts would take many seconds to notice.
    pub async fn unless_lost<T>(
        &self,
        work: impl Future<Output = Result<T, async_nats::Error>>,
    ) -> Result<T, async_nats::Error> {
        let connections = || self.client.statistics().connects.load(Ordering::Relaxed);
        let before = connections();
        let lost = async {
            while self.is_up() && connections() == before {
                sleep(RETRY_DELAY).await;
            }
        };
        tokio::select! {
            biased;
            () = lost => Err("the connection broke".into()),
            outcome = work => outcome,
        }
    }

    pub fn subject(&self, topic: &str) -> String {
        format!("crownhead.{}.{topic}", self.run)
    }

    /// The most bytes of a result or a model that go in one message. Half of the server's limit is
    /// left for the envelope.
    pub fn part_size(&self) -> usize {
        (self.client.max_payload() / 2).clamp(1, 1 << 19)
    }

    pub async fn subscribe(&self, topic: &str) -> Result<Subscriber, ClusterError> {
        let subscriber = self.client.subscribe(self.subject(topic)).await;
        subscriber.map_err(|error| ClusterError::Failed(format!("cannot subscribe: {error}")))
    }

    /// Publishes a message, or drops it if the server is down. The protocol survives any loss.
    pub async fn send<T: WireMessage>(&self, message: &T) {
        if self.is_up() {
            let _ = self.client.publish(self.subject(T::TOPIC), wire::seal(message).into()).await;
        }
    }

    /// Waits until the server has read all that was sent, by making a request that has no
    /// responders. A flush does not wait for the server, and closing while a model is still
    /// arriving would reset the connection.
    pub async fn wait_until_sent(&self) {
        let _ = self.client.request(self.subject("nobody"), "".into()).await;
    }
}

/// Connects in the usual way, and then with TLS first if the server stayed silent. A server with
/// `handshake_first` says nothing until the client has begun TLS.
async fn connect(options: &ConnectOptions, cluster: &Cluster) -> Result<Client, ConnectError> {
    let is_silent = |error: &ConnectError| {
        matches!(error.kind(), ConnectErrorKind::Io | ConnectErrorKind::TimedOut)
            && !is_connection_refused(error)
    };
    match options.clone().connect(cluster.url()).await {
        Err(first_error) if cluster.requires_tls() && is_silent(&first_error) => {
            let connected = options.clone().tls_first().connect(cluster.url()).await;
            connected.map_err(|error| if is_login_error(&error) { error } else { first_error })
        }
        connected => connected,
    }
}

fn log_event(event: Event, url: &str, was_lost: &AtomicBool, log: &LogBuffer) {
    match event {
        Event::Disconnected if !was_lost.swap(true, Ordering::Relaxed) => {
            log.warn(format!("lost the server at {url}: trying until it is back"));
        }
        Event::Connected if was_lost.swap(false, Ordering::Relaxed) => {
            log.notice("The server is back.".to_owned());
        }
        Event::ServerError(ServerError::Other(text)) => {
            log.warn_once(format!("the server says: {}", printable(&text, 200)));
        }
        Event::ClientError(error) if error.to_string().contains("authorization") => {
            log.warn_once(format!("the server at {url} no longer accepts this login"));
        }
        _ => {}
    }
}

fn is_connection_refused(error: &ConnectError) -> bool {
    let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>());
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::ConnectionRefused)
}

/// Whether a server answered, and one side refused the other.
fn is_login_error(error: &ConnectError) -> bool {
    use ConnectErrorKind::{Authentication, AuthorizationViolation};
    matches!(error.kind(), AuthorizationViolation | Authentication)
        || error.to_string().to_lowercase().contains("certificate")
}

fn explain_error(error: &ConnectError, cluster: &Cluster) -> ClusterError {
    let url = cluster.url();
    let cause = error.source().map_or(error.to_string(), ToString::to_string);
    // What follows a semicolon is advice for the client's programmers.
    let cause = printable(cause.split("; ").next().unwrap_or_default(), 300);
    match error.kind() {
        ConnectErrorKind::AuthorizationViolation | ConnectErrorKind::Authentication => {
            ClusterError::Refused(format!(
                "the server at {url} refused the login (authorization violation): check the token in NATS_TOKEN, the user and password, or the credentials file"
            ))
        }
        ConnectErrorKind::Tls if cluster.needs_tls_for_login() && cause.contains(NO_TLS) => {
            ClusterError::Refused(format!(
                "the server at {url} has no TLS, so the login was not sent: give the server a certificate, as docs/scaling.md shows, or add --nats-unencrypted if nobody else can read your network"
            ))
        }
        kind if kind == ConnectErrorKind::Tls || cause.to_lowercase().contains("certificate") => {
            ClusterError::Refused(format!(
                "TLS with the server at {url} failed ({cause}): check the host's name, --nats-ca, and --nats-cert if the server wants one"
            ))
        }
        _ => ClusterError::Failed(format!(
            "cannot reach a NATS server at {url} ({cause}): check the URL, and that `nats-server -js` runs there"
        )),
    }
}

/// Waits until the flag is set.
pub async fn until_set(flag: &AtomicBool) {
    while !flag.load(Ordering::Relaxed) {
        sleep(Duration::from_millis(50)).await;
    }
}

/// A Tokio runtime whose drop does not wait for blocking tasks, such as a DNS lookup.
pub struct BackgroundRuntime(Option<Runtime>);

impl BackgroundRuntime {
    pub fn start(builder: &mut Builder) -> Result<BackgroundRuntime, ClusterError> {
        let runtime = builder.thread_name("crownhead-cluster").enable_all().build();
        let failed = |error| ClusterError::Failed(format!("cannot start a thread: {error}"));
        Ok(BackgroundRuntime(Some(runtime.map_err(failed)?)))
    }

    pub fn block_on<T>(&self, work: impl Future<Output = T>) -> T {
        self.0.as_ref().expect("it is there until the drop").block_on(work)
    }
}

impl Drop for BackgroundRuntime {
    fn drop(&mut self) {
        if let Some(runtime) = self.0.take() {
            runtime.shutdown_background();
        }
    }
}
