//! What a run keeps on the server: a work queue of jobs, and an object store with two models.
//!
//! Both are in the server's memory. The trainer can make them anew at any time.

use std::time::Duration;

use async_nats::jetstream::consumer::{AckPolicy, PullConsumer, pull};
use async_nats::jetstream::object_store::{self, InfoErrorKind, ObjectMetadata, ObjectStore};
use async_nats::jetstream::stream::{
    self, ConsumerError, ConsumerErrorKind, RetentionPolicy, StorageType,
};
use async_nats::jetstream::{self, Context, ErrorCode};
use futures_util::{StreamExt, TryStreamExt};
use tokio::time::timeout;

use crate::nats::NatsClient;
use crate::wire::{HEARTBEAT_INTERVAL, HEARTBEAT_TIMEOUT, JobRequest, WireMessage};

const CONSUMER: &str = "workers";
/// The server drops jobs and models of this age, which cleans up after a trainer that was killed.
const MAX_AGE: Duration = Duration::from_secs(24 * 3600);
/// The most worker threads in a cluster. Each has a pull request of its own waiting on the server.
const MAX_THREADS: i64 = 1 << 16;
const MAX_MODEL_BYTES: usize = 1 << 30;
/// The most jobs that are published without waiting for the server to acknowledge them.
const MAX_JOBS_IN_FLIGHT: usize = 256;
/// The most chunks of a model that are requested at once. Each must beat the client's timeout.
const MAX_CHUNKS_IN_FLIGHT: usize = 4;

type Result<T> = std::result::Result<T, async_nats::Error>;

/// A handle on a run's jobs and models on the server.
pub struct JobQueue {
    nats: NatsClient,
    context: Context,
    consumer: PullConsumer,
    models: ObjectStore,
}

fn stream_name(nats: &NatsClient) -> String {
    format!("crownhead-jobs-{}", nats.run)
}

fn bucket_name(nats: &NatsClient) -> String {
    format!("crownhead-models-{}", nats.run)
}

/// A deleted object leaves a marker behind for good, so rounds alternate between two names.
fn model_name(round: u64) -> &'static str {
    if round.is_multiple_of(2) { "even" } else { "odd" }
}

fn exceeds_ack_limit(error: &ConsumerError) -> bool {
    let code = ErrorCode::CONSUMER_MAX_PENDING_ACK_EXCESS;
    matches!(error.kind(), ConsumerErrorKind::JetStream(cause) if cause.error_code() == code)
}

impl JobQueue {
    /// Creates an empty queue, in place of any that the run had.
    pub async fn create(nats: &NatsClient) -> Result<JobQueue> {
        JobQueue::remove(nats).await;
        let context = jetstream::new(nats.client.clone());
        let jobs = context.create_stream(stream::Config {
            name: stream_name(nats),
            subjects: vec![nats.subject(JobRequest::TOPIC)],
            retention: RetentionPolicy::WorkQueue,
            storage: StorageType::Memory,
            max_age: MAX_AGE,
            ..Default::default()
        });
        let jobs = jobs.await?;
        let workers = |max_ack_pending| pull::Config {
            durable_name: Some(CONSUMER.to_owned()),
            ack_policy: AckPolicy::Explicit,
            ack_wait: HEARTBEAT_TIMEOUT,
            max_waiting: MAX_THREADS,
            max_ack_pending,
            ..Default::default()
        };
        let consumer = match jobs.create_consumer(workers(MAX_THREADS)).await {
            // With 0 the server chooses: 1,000, or its own limit if that is less.
            Err(error) if exceeds_ack_limit(&error) => jobs.create_consumer(workers(0)).await?,
            created => created?,
        };
        let models = context.create_object_store(object_store::Config {
            bucket: bucket_name(nats),
            storage: StorageType::Memory,
            max_age: MAX_AGE,
            ..Default::default()
        });
        Ok(JobQueue { nats: nats.clone(), models: models.await?, consumer, context })
    }

    /// Opens the queue that the trainer has made.
    pub async fn find(nats: &NatsClient) -> Result<JobQueue> {
        let context = jetstream::new(nats.client.clone());
        let consumer = context.get_consumer_from_stream(CONSUMER, stream_name(nats)).await?;
        let models = context.get_object_store(bucket_name(nats)).await?;
        Ok(JobQueue { nats: nats.clone(), context, consumer, models })
    }

    /// Deletes the run's jobs and models. Errors are ignored, since there may be nothing to delete.
    pub async fn remove(nats: &NatsClient) {
        let context = jetstream::new(nats.client.clone());
        let jobs = stream_name(nats);
        let models = bucket_name(nats);
        let _ = tokio::join!(context.delete_stream(jobs), context.delete_object_store(models));
    }

    /// Whether no job waits, and none is being played.
    pub async fn is_empty(&self) -> Result<bool> {
        let jobs = self.context.get_stream(stream_name(&self.nats)).await?;
        Ok(jobs.cached_info().state.messages == 0)
    }

    /// Uploads a round's model, and then queues its encoded [`JobRequest`]s.
    pub async fn post(&self, round: u64, mut model: &[u8], requests: Vec<Vec<u8>>) -> Result<()> {
        let chunk_size = Some(self.nats.part_size());
        self.models
            .put(ObjectMetadata { chunk_size, ..model_name(round).into() }, &mut model)
            .await?;
        let post = |request: Vec<u8>| async move {
            self.context.publish(self.nats.subject(JobRequest::TOPIC), request.into()).await?.await
        };
        let posted = futures_util::stream::iter(requests).map(post).buffered(MAX_JOBS_IN_FLIGHT);
        Ok(posted.try_for_each(|_| std::future::ready(Ok(()))).await?)
    }

    /// The next job, if one comes within a heartbeat interval.
    pub async fn take(&self) -> Result<Option<jetstream::Message>> {
        let mut batch =
            self.consumer.batch().max_messages(1).expires(HEARTBEAT_INTERVAL).messages().await?;
        timeout(2 * HEARTBEAT_INTERVAL, batch.next()).await?.transpose()
    }

    /// Downloads this round's model, or the later one that has replaced it. The chunks are read
    /// directly, because `ObjectStore::get` holds a consumer for 30 seconds, and a server may allow
    /// only a few consumers.
    pub async fn model(&self, round: u64) -> Result<Option<Vec<u8>>> {
        let object = match self.models.info(model_name(round)).await {
            Err(error) if error.kind() == InfoErrorKind::NotFound => return Ok(None),
            found => found?,
        };
        let bucket = bucket_name(&self.nats);
        let stream = self.context.get_stream_no_info(format!("OBJ_{bucket}")).await?;
        let subject = format!("$O.{bucket}.C.{}", object.nuid);
        let first = stream.direct_get_first_for_subject(subject).await?;
        // The store has one writer, so an object's chunks follow each other.
        let others = (first.sequence..).take(object.chunks).skip(1);
        let others = futures_util::stream::iter(others).map(|sequence| stream.direct_get(sequence));
        let mut others = others.buffered(MAX_CHUNKS_IN_FLIGHT);
        let mut bytes = first.payload.to_vec();
        while let Some(chunk) = others.try_next().await? {
            bytes.extend_from_slice(&chunk.payload);
            if bytes.len() > MAX_MODEL_BYTES {
                return Err("it has more than 1 GiB".into());
            }
        }
        Ok(Some(bytes))
    }
}
