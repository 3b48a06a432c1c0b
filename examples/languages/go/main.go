package main

import (
	"github.com/aws/jsii-runtime-go"
	ndb "github.com/cdk8s-ndb/cdk8s-ndb-go/cdk8sndb"
	"github.com/cdk8s-team/cdk8s-core-go/cdk8s/v2"
	plus "github.com/cdk8s-team/cdk8s-plus-go/cdk8splus27/v2"
	"github.com/cdk8s-team/cdk8s-plus-go/cdk8splus27/v2/k8s"
)

func main() {
	defer jsii.Close()
	app := cdk8s.NewApp(nil)
	chart := cdk8s.NewChart(app, jsii.String("shop"), &cdk8s.ChartProps{Namespace: jsii.String("shop")})

	maintenance := &k8s.Toleration{
		Key:               jsii.String("maintenance"),
		Operator:          jsii.String("Exists"),
		Effect:            jsii.String("NoExecute"),
		TolerationSeconds: jsii.Number(600),
	}
	store := ndb.NdbBackupStore_S3(&ndb.NdbS3StoreProps{
		Bucket:            jsii.String("shop-backups"),
		CredentialsSecret: plus.Secret_FromSecretName(chart, jsii.String("s3"), jsii.String("s3")),
	})
	db := ndb.NewNdbCluster(chart, jsii.String("db"), &ndb.NdbClusterProps{
		Name:          jsii.String("orders"),
		ImageRegistry: jsii.String("registry.example.com"),
		DataNode: &ndb.NdbDataNodeProps{
			NodeCount: jsii.Number(4),
			Config:    &map[string]any{"DataMemory": "4G", "MaxNoOfTables": 1024, "ODirect": true},
			Storage:   &ndb.NdbStorageProps{Size: cdk8s.Size_Gibibytes(jsii.Number(50))},
			Pod:       &ndb.NdbPodProps{Tolerations: &[]*k8s.Toleration{maintenance}},
		},
		MysqlNode: &ndb.NdbMysqlNodeProps{
			NodeCount:    jsii.Number(2),
			MaxNodeCount: jsii.Number(6),
			Autoscaling:  &ndb.NdbAutoscalingProps{TargetCpuPercent: jsii.Number(60)},
			Config:       &map[string]any{"max_connections": 500, "long_query_time": 0.5},
			Pod:          &ndb.NdbPodProps{NodeSelector: &map[string]*string{"pool": jsii.String("sql"), "arch": jsii.String("amd64")}},
		},
		Tls:     &ndb.NdbTlsProps{Issuer: &ndb.NdbIssuerReference{Name: jsii.String("internal-ca")}},
		Backup:  &ndb.NdbBackupProps{Store: store, Schedule: cdk8s.Cron_Hourly(), Keep: jsii.Number(48)},
		Metrics: &ndb.NdbMetricsProps{PodMonitor: jsii.Bool(true), Alerts: jsii.Bool(true), Dashboard: jsii.Bool(true)},
		Labels:  &map[string]*string{"team": jsii.String("checkout"), "tier": jsii.String("database"), "app": jsii.String("shop")},
	})

	web := plus.NewDeployment(chart, jsii.String("web"), &plus.DeploymentProps{
		Containers: &[]*plus.ContainerProps{{Image: jsii.String("example.com/shop:1")}},
	})
	user := db.AddUser(jsii.String("web"), nil)
	db.AddDatabase(jsii.String("shop"), nil).GrantReadWrite(user)
	user.Connect(web, &ndb.NdbConnectOptions{Prefix: jsii.String("DB_")})

	for _, statefulSet := range *db.DataNodes().StatefulSets() {
		statefulSet.AddJsonPatch(cdk8s.JsonPatch_Add(jsii.String("/spec/template/spec/runtimeClassName"), "kata"))
	}

	app.Synth()
}
