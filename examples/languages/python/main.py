from cdk8s import App, Chart, Cron, JsonPatch, Size
from cdk8s_plus_27 import ContainerProps, Deployment, Secret, k8s

import cdk8s_ndb as ndb

app = App()
chart = Chart(app, "shop", namespace="shop")

maintenance = k8s.Toleration(key="maintenance", operator="Exists", effect="NoExecute", toleration_seconds=600)
store = ndb.NdbBackupStore.s3(bucket="shop-backups", credentials_secret=Secret.from_secret_name(chart, "s3", "s3"))
db = ndb.NdbCluster(
    chart,
    "db",
    name="orders",
    image_registry="registry.example.com",
    data_node=ndb.NdbDataNodeProps(
        node_count=4,
        config={"DataMemory": "4G", "MaxNoOfTables": 1024, "ODirect": True},
        storage=ndb.NdbStorageProps(size=Size.gibibytes(50)),
        pod=ndb.NdbPodProps(tolerations=[maintenance]),
    ),
    mysql_node=ndb.NdbMysqlNodeProps(
        node_count=2,
        max_node_count=6,
        autoscaling=ndb.NdbAutoscalingProps(target_cpu_percent=60),
        config={"max_connections": 500, "long_query_time": 0.5},
        pod=ndb.NdbPodProps(node_selector={"pool": "sql", "arch": "amd64"}),
    ),
    tls=ndb.NdbTlsProps(issuer=ndb.NdbIssuerReference(name="internal-ca")),
    backup=ndb.NdbBackupProps(store=store, schedule=Cron.hourly(), keep=48),
    metrics=ndb.NdbMetricsProps(pod_monitor=True, alerts=True, dashboard=True),
    labels={"team": "checkout", "tier": "database", "app": "shop"},
)

web = Deployment(chart, "web", containers=[ContainerProps(image="example.com/shop:1")])
user = db.add_user("web")
db.add_database("shop").grant_read_write(user)
user.connect(web, prefix="DB_")

for stateful_set in db.data_nodes.stateful_sets:
    stateful_set.add_json_patch(JsonPatch.add("/spec/template/spec/runtimeClassName", "kata"))

app.synth()
