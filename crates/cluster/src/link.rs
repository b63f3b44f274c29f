//! The connection to the server, which mends itself once it has been made.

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

use crate::news::{Outbox, printable};
use crate::wire::{self, Message};
use crate::{Cluster, ClusterError};

/// How long a server that is just starting is waited for.
const PATIENCE: Duration = Duration::from_secs(5);
const RETRY: Duration = Duration::from_millis(250);
/// A connection counts as lost after three of these without an answer.
const PING: Duration = Duration::from_secs(5);
/// The client's words for a server without TLS. The error's kind is that of any failure of TLS.
const NO_TLS: &str = "does not offer it";
/// How long goodbyes may take.
pub const CLOSING_TIME: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Link {
    pub client: Client,
    pub run: String,
}

impl Link {
    pub async fn open(cluster: &Cluster, news: &Outbox) -> Result<Link, ClusterError> {
        let url = cluster.url().to_owned();
        let outbox = news.clone();
        let was_lost = AtomicBool::new(false);
        let options = cluster
            .options()?
            .name(format!("crownhead {}", cluster.run()))
            .no_echo()
            .ping_interval(PING)
            .reconnect_delay_callback(|attempt| RETRY * attempt.saturating_sub(1).min(4) as u32)
            .event_callback(move |event| {
                report(event, &url, &was_lost, &outbox);
                std::future::ready(())
            });
        let start = Instant::now();
        loop {
            match connect(&options, cluster).await {
                Ok(client) => return Ok(Link { client, run: cluster.run().to_owned() }),
                Err(error) if is_absent(&error) && start.elapsed() < PATIENCE => sleep(RETRY).await,
                Err(error) => return Err(explain(&error, cluster)),
            }
        }
    }

    pub fn is_up(&self) -> bool {
        self.client.connection_state() == State::Connected
    }

    /// Gives up as soon as the connection breaks. Its answers are lost then, and the work's own
    /// time limits would take many seconds to find that out.
    pub async fn unless_lost<T>(
        &self,
        work: impl Future<Output = Result<T, async_nats::Error>>,
    ) -> Result<T, async_nats::Error> {
        let connections = || self.client.statistics().connects.load(Ordering::Relaxed);
        let before = connections();
        let lost = async {
            while self.is_up() && connections() == before {
                sleep(RETRY).await;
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

    /// The most that a message carries of something larger. The rest is room for its envelope.
    pub fn part_size(&self) -> usize {
        (self.client.max_payload() / 2).clamp(1, 1 << 19)
    }

    pub async fn listen(&self, topic: &str) -> Result<Subscriber, ClusterError> {
        let subscriber = self.client.subscribe(self.subject(topic)).await;
        subscriber.map_err(|error| ClusterError::Failed(format!("cannot subscribe: {error}")))
    }

    /// Any message may be lost, and none is worth keeping until the server is back.
    pub async fn send<T: Message>(&self, message: &T) {
        if self.is_up() {
            let _ = self.client.publish(self.subject(T::TOPIC), wire::seal(message).into()).await;
        }
    }

    /// Ends once the server has read all that was sent, by asking what nobody answers. A flush does
    /// not wait for that, and closing while a model still comes in would reset the connection.
    pub async fn settle(&self) {
        let _ = self.client.request(self.subject("nobody"), "".into()).await;
    }
}

/// A server with `handshake_first` is silent until the client has begun TLS, and then hangs up.
async fn connect(options: &ConnectOptions, cluster: &Cluster) -> Result<Client, ConnectError> {
    let is_silent = |error: &ConnectError| {
        matches!(error.kind(), ConnectErrorKind::Io | ConnectErrorKind::TimedOut)
            && !is_absent(error)
    };
    match options.clone().connect(cluster.url()).await {
        Err(usual) if cluster.insists_on_tls() && is_silent(&usual) => {
            let connected = options.clone().tls_first().connect(cluster.url()).await;
            connected.map_err(|error| if is_about_login(&error) { error } else { usual })
        }
        connected => connected,
    }
}

fn report(event: Event, url: &str, was_lost: &AtomicBool, news: &Outbox) {
    match event {
        Event::Disconnected if !was_lost.swap(true, Ordering::Relaxed) => {
            news.warn(format!("lost the server at {url}: trying until it is back"));
        }
        Event::Connected if was_lost.swap(false, Ordering::Relaxed) => {
            news.notice("The server is back.".to_owned());
        }
        Event::ServerError(ServerError::Other(text)) => {
            news.warn_once(format!("the server says: {}", printable(&text, 200)));
        }
        Event::ClientError(error) if error.to_string().contains("authorization") => {
            news.warn_once(format!("the server at {url} no longer accepts this login"));
        }
        _ => {}
    }
}

fn is_absent(error: &ConnectError) -> bool {
    let cause = error.source().and_then(|cause| cause.downcast_ref::<io::Error>());
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::ConnectionRefused)
}

/// Whether a server answered, and one side refused the other.
fn is_about_login(error: &ConnectError) -> bool {
    use ConnectErrorKind::{Authentication, AuthorizationViolation};
    matches!(error.kind(), AuthorizationViolation | Authentication)
        || error.to_string().to_lowercase().contains("certificate")
}

fn explain(error: &ConnectError, cluster: &Cluster) -> ClusterError {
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

/// Ends once the flag is set.
pub async fn until_set(flag: &AtomicBool) {
    while !flag.load(Ordering::Relaxed) {
        sleep(Duration::from_millis(50)).await;
    }
}

/// A runtime that does not wait for what is still under way, such as a name's lookup, when dropped.
pub struct Background(Option<Runtime>);

impl Background {
    pub fn start(builder: &mut Builder) -> Result<Background, ClusterError> {
        let runtime = builder.thread_name("crownhead-cluster").enable_all().build();
        let failed = |error| ClusterError::Failed(format!("cannot start a thread: {error}"));
        Ok(Background(Some(runtime.map_err(failed)?)))
    }

    pub fn block_on<T>(&self, work: impl Future<Output = T>) -> T {
        self.0.as_ref().expect("it is there until the drop").block_on(work)
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        if let Some(runtime) = self.0.take() {
            runtime.shutdown_background();
        }
    }
}
